"""As much of S3 as Cerium uses, with one bucket in memory."""

import hashlib
import uuid
from xml.sax.saxutils import escape

from tests.tables.mock_server import MockServer, Reply


def xml(root, inner="", **members):
    text = "".join(f"<{name}>{escape(str(value))}</{name}>" for name, value in members.items())
    return f"<{root}>{text}{inner}</{root}>"


def failure(status, code):
    return Reply(status, xml("Error", Code=code, Message=f"As {code} says").encode())


def tag_of(content):
    return f'"{hashlib.sha256(content).hexdigest()[:32]}"'


class MockS3(MockServer):
    bucket = "lake"
    # So that every listing of some size has several pages.
    page_size = 5

    def __init__(self):
        super().__init__()
        self.objects = {}
        self.uploads = {}
        self._metadata = {}

    def settings(self):
        values = {
            "endpoint": self.url,
            "access.key": "tester",
            "secret.key": "hidden-secret",
            "path.style.access": "true",
            "retry.interval": "1ms",
            # Cerium keeps connections by their settings, and a port may come again.
            "user.agent.prefix": uuid.uuid4().hex,
        }
        return {f"spark.hadoop.fs.s3a.{name}": value for name, value in values.items()}

    def answer(self, request):
        bucket, _, key = request.path[1:].partition("/")
        if bucket != self.bucket:
            return failure(404, "NoSuchBucket")
        if "list-type" in request.query:
            return self._list(request.query)
        if request.query.keys() & {"uploads", "uploadId"}:
            return self._upload_in_parts(request, key)
        if request.method == "PUT":
            if request.headers["If-None-Match"] == "*" and key in self.objects:
                return failure(412, "PreconditionFailed")
            self._store(key, request.body, request.headers)
            return Reply(headers={"ETag": tag_of(request.body)})
        if request.method == "DELETE":
            self.objects.pop(key, None)
            return Reply(204)
        return self._get(request, key)

    def _store(self, key, content, headers):
        self.objects[key] = content
        self._metadata[key] = {k: v for k, v in headers.items() if k.startswith("x-amz-meta-")}

    def _get(self, request, key):
        if key not in self.objects:
            return failure(404, "NoSuchKey")
        content = self.objects[key]
        headers = {"ETag": tag_of(content), "Last-Modified": "Wed, 01 Jan 2020 00:00:00 GMT"}
        headers |= self._metadata.get(key, {})
        if request.headers["If-Match"] not in (None, headers["ETag"]):
            return failure(412, "PreconditionFailed")
        if not request.headers["Range"]:
            return Reply(200, content, headers)
        first, last = map(int, request.headers["Range"].removeprefix("bytes=").split("-"))
        if first >= len(content):
            return failure(416, "InvalidRange")
        part = content[first : last + 1]
        headers["Content-Range"] = f"bytes {first}-{first + len(part) - 1}/{len(content)}"
        return Reply(206, part, headers)

    def _list(self, query):
        prefix = query.get("prefix", "")
        entries = {}
        for key in sorted(key for key in self.objects if key.startswith(prefix)):
            name, slash, _ = key.removeprefix(prefix).partition("/")
            if slash and "delimiter" in query:
                entries[f"{prefix}{name}/"] = xml("CommonPrefixes", Prefix=f"{prefix}{name}/")
            else:
                content, time = self.objects[key], "2020-01-01T00:00:00.000Z"
                entries[key] = xml(
                    "Contents", Key=key, Size=len(content), ETag=tag_of(content), LastModified=time
                )
        after = query.get("continuation-token", query.get("start-after", ""))
        names = [name for name in entries if name > after]
        page = names[: min(self.page_size, int(query["max-keys"]))]
        more = {"IsTruncated": "true", "NextContinuationToken": page[-1]} if page != names else {}
        inner = "".join(entries[name] for name in page)
        return Reply(body=xml("ListBucketResult", inner, Name=self.bucket, **more).encode())

    def _upload_in_parts(self, request, key):
        name = request.query.get("uploadId")
        if name is None:
            name = uuid.uuid4().hex
            self.uploads[name] = (request.headers, {})
            return Reply(body=xml("InitiateMultipartUploadResult", UploadId=name).encode())
        if name not in self.uploads:
            return failure(404, "NoSuchUpload")
        if request.method == "PUT":
            self.uploads[name][1][int(request.query["partNumber"])] = request.body
            return Reply(headers={"ETag": tag_of(request.body)})
        headers, parts = self.uploads.pop(name)
        if request.method == "DELETE":
            return Reply(204)
        self._store(key, b"".join(parts[number] for number in sorted(parts)), headers)
        return Reply(body=xml("CompleteMultipartUploadResult", Key=key).encode())

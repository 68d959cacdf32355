#include "sources/io/file_system.h"

#include <gtest/gtest.h>

#include <atomic>
#include <fstream>
#include <thread>

#include "sources/io/object_url.h"
#include "sources/io/staging_folder.h"

namespace cerium {
namespace {

class LocalFiles : public testing::Test {
 protected:
  std::string at(std::string_view name) const { return joinPath(root, name); }

  std::vector<std::string> namesOf(const std::vector<FileStatus>& entries) const {
    std::vector<std::string> names;
    for (const FileStatus& entry : entries) names.push_back(entry.path.substr(root.size() + 1));
    return names;
  }

  StagingFolder folder;
  std::string root = "file://" + folder.path().native();
  FileSystemPtr files = FileSystem::of(root, SqlConf());
};

using Names = std::vector<std::string>;

TEST_F(LocalFiles, ListsInOrderAndAsItWasAsked) {
  for (const char* name : {"b", "a/c", ".d"}) files->write(at(name), name);
  EXPECT_EQ(namesOf(files->list(root)), (Names{".d", "a", "b"}));
  EXPECT_EQ(namesOf(files->list(root, "a")), (Names{"a", "b"}));
  EXPECT_EQ(namesOf(files->listFiles(root)), (Names{".d", "a/c", "b"}));
  EXPECT_EQ(files->read(at("a/c")), "a/c");
  EXPECT_EQ(files->read(at("b/none")), std::nullopt);
  EXPECT_TRUE(files->list(at("none")).empty());
}

TEST_F(LocalFiles, OneOfSeveralWritersMakesAFile) {
  constexpr int kNumFiles = 20;
  std::atomic<int> numWins = 0;
  const auto write = [&](const std::string& own) {
    for (int i = 0; i < kNumFiles; ++i) {
      const std::string path = at(std::to_string(i));
      const bool wins = files->writeIfAbsent(path, own);
      EXPECT_EQ(files->read(path) == own, wins);
      numWins += wins ? 1 : 0;
    }
  };
  {
    std::vector<std::jthread> writers;
    for (const char letter : std::string("abcd"))
      writers.emplace_back(write, std::string(9000, letter));
  }
  EXPECT_EQ(numWins, kNumFiles);
  EXPECT_EQ(files->list(root).size(), kNumFiles);
}

TEST_F(LocalFiles, LeavesNoChecksumOfAnOlderContent) {
  for (const char* name : {"a", ".a.crc", "b", ".b.crc", ".c.crc", "d", ".d.crc"}) {
    files->write(at(name), "old");
  }
  files->write(at("a"), "new");
  files->remove(at("b"));
  EXPECT_TRUE(files->writeIfAbsent(at("c"), "new"));
  EXPECT_FALSE(files->writeIfAbsent(at("d"), "new"));
  EXPECT_EQ(namesOf(files->list(root)), (Names{".d.crc", "a", "c", "d"}));
}

TEST_F(LocalFiles, KeepsOnlyAFileThatWasFinished) {
  for (const char* name : {"finished", "abandoned"}) {
    const std::unique_ptr<PendingFile> file = files->create(at(name));
    std::ofstream(file->localPath()) << "four";
    if (name == std::string_view("finished")) EXPECT_EQ(file->finish(), 4);
  }
  EXPECT_EQ(namesOf(files->list(root)), Names{"finished"});
}

TEST(ObjectUrls, KeepDoubledSlashesOnlyOutsideHadoop) {
  EXPECT_EQ(ObjectUrl("s3://b/x//y").key, "x//y");
  EXPECT_EQ(ObjectUrl("s3a://b//x//y/").key, "x/y/");
  EXPECT_EQ(ObjectUrl("s3a://b").key, "");
  EXPECT_EQ(normalizeObjectUrl("s3://b/x//y/.././z/"), "s3://b/x/z");
}

}  // namespace
}  // namespace cerium

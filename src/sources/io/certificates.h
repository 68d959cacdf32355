#pragma once

#include <curl/curl.h>

namespace cerium {

/// Has a transfer trust what this machine does: the file `SSL_CERT_FILE`, or else the system's.
/// curl's own default lies where it was built.
void trustHostCertificates(CURL* handle);

}  // namespace cerium

#include "models/hub/checksum.h"

#include <algorithm>
#include <array>
#include <memory>

#include <fcntl.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <sys/stat.h>

#include "base/files.h"
#include "models/cache_folder.h"
#include "models/weights/safetensors.h"

namespace shoebox {
namespace {

constexpr std::uint64_t block_bytes = 1 << 20;

void require(bool succeeded) {
  if (!succeeded) {
    throw Error(ErrorKind::unsupported,
                "OpenSSL cannot compute SHA-256. Check its configuration, such as OPENSSL_CONF.");
  }
}

std::string sha256(const std::filesystem::path& path, const HubFile& file,
                   const ModelSettings& settings) {
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> hasher(EVP_MD_CTX_new(),
                                                                  EVP_MD_CTX_free);
  require(hasher && EVP_DigestInit_ex(hasher.get(), EVP_sha256(), nullptr) == 1);
  const Descriptor source = open_file(path, O_RDONLY);
  PreparationProgress progress{"Checking " + file.name, 0, file.bytes, true};
  std::vector<std::byte> block;
  while (progress.done < file.bytes) {
    block.resize(std::min(block_bytes, file.bytes - progress.done));
    read_exactly(source, progress.done, block, path);
    require(EVP_DigestUpdate(hasher.get(), block.data(), block.size()) == 1);
    progress.done += block.size();
    report_progress(settings, progress);
  }
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  require(EVP_DigestFinal_ex(hasher.get(), digest.data(), nullptr) == 1);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace

bool is_intact(const std::filesystem::path& path, const HubFile& file,
               const ModelSettings& settings) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 ||
      static_cast<std::uint64_t>(status.st_size) != file.bytes) {
    return false;
  }
  const auto receipt = model_cache_folder() / "checked" /
                       fmt::format("{}-{}-{}.{}", file.sha256, status.st_ino, status.st_mtim.tv_sec,
                                   status.st_mtim.tv_nsec);
  std::error_code ignored;
  if (std::filesystem::exists(receipt, ignored)) {
    return true;
  }
  if (sha256(path, file, settings) != file.sha256) {
    return false;
  }
  make_room_for(receipt);
  open_file(receipt, O_WRONLY | O_CREAT);
  return true;
}

}  // namespace shoebox

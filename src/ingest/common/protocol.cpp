#include "ingest/common/protocol.h"

#include <cerrno>
#include <cstdint>
#include <span>

#include <sys/socket.h>

namespace shoebox {
namespace {

using Length = std::uint32_t;

constexpr Length longest_message = 64 * limits::mebibyte;

bool receive_all(int socket, std::span<char> bytes, const std::function<void()>& wait_for_bytes) {
  while (!bytes.empty()) {
    if (wait_for_bytes) {
      wait_for_bytes();
    }
    const ssize_t count = ::recv(socket, bytes.data(), bytes.size(), 0);
    if (count > 0) {
      bytes = bytes.subspan(count);
    } else if (count == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool send_message(int socket, std::string_view message) {
  const auto length = static_cast<Length>(message.size());
  std::string framed(reinterpret_cast<const char*>(&length), sizeof length);
  framed += message;
  for (std::string_view rest = framed; !rest.empty();) {
    const ssize_t count = ::send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count >= 0) {
      rest.remove_prefix(count);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

std::optional<std::string> receive_message(int socket,
                                           const std::function<void()>& wait_for_bytes) {
  Length length = 0;
  if (!receive_all(socket, {reinterpret_cast<char*>(&length), sizeof length}, wait_for_bytes) ||
      length > longest_message) {
    return std::nullopt;
  }
  std::string message(length, '\0');
  if (!receive_all(socket, message, wait_for_bytes)) {
    return std::nullopt;
  }
  return message;
}

}  // namespace shoebox

// `Recorder::stream`: serves a recording on the loopback address, with calls that never wait. It stands apart because it
// includes the system's sockets. On Windows, link ws2_32.
#ifndef USGRAPH_STREAM_HPP
#define USGRAPH_STREAM_HPP

#include "recorder.hpp"

#ifdef _WIN32
#include <winsock2.h>
#else
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

namespace usgraph::detail::sockets {

#ifdef _WIN32
using Handle = SOCKET;
using Length = int;
inline constexpr Handle none = INVALID_SOCKET;
inline void start() { WSADATA data; WSAStartup(MAKEWORD(2, 2), &data); }
inline void stop() { WSACleanup(); }
inline void shut(Handle socket) { closesocket(socket); }
inline int fault() { return WSAGetLastError(); }
inline bool busy() { return fault() == WSAEWOULDBLOCK; }
inline bool prepare(Handle socket) { u_long on = 1; return ioctlsocket(socket, static_cast<long>(FIONBIO), &on) == 0; }
inline long write_some(Handle socket, std::string_view bytes) { return ::send(socket, bytes.data(), static_cast<int>(bytes.size()), 0); }
#else
using Handle = int;
using Length = socklen_t;
inline constexpr Handle none = -1;
inline void start() {}
inline void stop() {}
inline void shut(Handle socket) { close(socket); }
inline int fault() { return errno; }
inline bool busy() { return errno == EAGAIN || errno == EINTR; }

inline bool prepare(Handle socket) {
    const int on = 1;
    // A game that starts again must get its port back at once.
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
#ifdef SO_NOSIGPIPE
    setsockopt(socket, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
    return fcntl(socket, F_SETFD, FD_CLOEXEC) == 0 && fcntl(socket, F_SETFL, O_NONBLOCK) == 0;
}

inline long write_some(Handle socket, std::string_view bytes) {
#ifdef MSG_NOSIGNAL
    return ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
#else
    return ::send(socket, bytes.data(), bytes.size(), 0);
#endif
}
#endif

}  // namespace usgraph::detail::sockets

namespace usgraph {

/// The port that usgraph's tools try when they are given none.
inline constexpr std::uint16_t default_port = 7468;

template <class Defined>
struct Recorder::Stream : detail::record::Sink {
    /// How far a listener may fall behind, in bytes, before it loses ticks.
    static constexpr std::size_t backlog = std::size_t{4} << 20;
    static constexpr std::size_t max_listeners = 16;

    struct Listener {
        detail::sockets::Handle socket;
        std::string waiting;
        bool behind;
    };

    explicit Stream(std::uint16_t wanted) {
        delay = 50000;
        detail::sockets::start();
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_port = htons(wanted);
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        auto* const any = reinterpret_cast<sockaddr*>(&address);
        detail::sockets::Length length = sizeof address;
        door = ::socket(AF_INET, SOCK_STREAM, 0);
        if (door != detail::sockets::none && detail::sockets::prepare(door) && ::bind(door, any, length) == 0 &&
            ::listen(door, 16) == 0 && getsockname(door, any, &length) == 0) {
            port = ntohs(address.sin_port);
        } else {
            const std::string cause = std::system_category().message(detail::sockets::fault());
            error = "cannot listen on port " + std::to_string(wanted) + ": " + cause;
        }
    }

    ~Stream() override {
        for (const Listener& listener : listeners) detail::sockets::shut(listener.socket);
        if (door != detail::sockets::none) detail::sockets::shut(door);
        detail::sockets::stop();
    }

    void insist(std::string_view block) override {
        for (Listener& listener : listeners) listener.waiting += block;
    }

    bool send(std::string_view opening, std::string_view block) override {
        bool joined = error.empty() && admit(opening);
        for (auto listener = listeners.begin(); listener != listeners.end();) {
            if (listener->waiting.size() > (listener->behind ? backlog / 2 : backlog)) {
                listener->behind = true;
            } else {
                if (std::exchange(listener->behind, false)) {
                    char gap[detail::record::head];
                    detail::record::seal(detail::record::Block::Gap, gap, sizeof gap);
                    listener->waiting.append(gap, sizeof gap);
                    joined = true;
                }
                listener->waiting += block;
            }
            const long sent = detail::sockets::write_some(listener->socket, listener->waiting);
            if (sent < 0 && !detail::sockets::busy()) {
                detail::sockets::shut(listener->socket);
                listener = listeners.erase(listener);
            } else {
                (listener++)->waiting.erase(0, sent < 0 ? 0 : static_cast<std::size_t>(sent));
            }
        }
        return joined;
    }

    bool admit(std::string_view opening) {
        const std::size_t before = listeners.size();
        for (detail::sockets::Handle socket; (socket = ::accept(door, nullptr, nullptr)) != detail::sockets::none;) {
            const int on = 1;
            setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
            if (listeners.size() < max_listeners && detail::sockets::prepare(socket)) {
                listeners.push_back({socket, std::string(opening), false});
            } else {
                detail::sockets::shut(socket);
            }
        }
        return listeners.size() > before;
    }

    detail::sockets::Handle door = detail::sockets::none;
    std::vector<Listener> listeners;
};

}  // namespace usgraph

#endif

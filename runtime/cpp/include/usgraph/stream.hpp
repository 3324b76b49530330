// `Recorder::stream`: serves a recording on the loopback address, with calls that never wait. It stands apart because it
// needs the system's sockets. With MinGW, link ws2_32.
#ifndef USGRAPH_STREAM_HPP
#define USGRAPH_STREAM_HPP

#include "recorder.hpp"

#ifdef _WIN32
struct sockaddr;
struct WSAData;
struct _WSAPROTOCOL_INFOW;
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32.lib")
#endif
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
using Handle = std::uintptr_t;
using Length = int;

// Declared here, because winsock2.h would bring all the macros of windows.h, and cannot follow that header.
extern "C" {
__declspec(dllimport) int __stdcall WSAStartup(unsigned short, WSAData*);
__declspec(dllimport) int __stdcall WSACleanup();
__declspec(dllimport) int __stdcall WSAGetLastError();
__declspec(dllimport) Handle __stdcall WSASocketW(int, int, int, _WSAPROTOCOL_INFOW*, unsigned, unsigned long);
__declspec(dllimport) Handle __stdcall accept(Handle, sockaddr*, int*);
__declspec(dllimport) int __stdcall bind(Handle, const sockaddr*, int);
__declspec(dllimport) int __stdcall closesocket(Handle);
__declspec(dllimport) int __stdcall getsockname(Handle, sockaddr*, int*);
__declspec(dllimport) int __stdcall ioctlsocket(Handle, long, unsigned long*);
__declspec(dllimport) int __stdcall listen(Handle, int);
__declspec(dllimport) int __stdcall send(Handle, const char*, int, int);
__declspec(dllimport) int __stdcall setsockopt(Handle, int, int, const char*, int);
}

struct Address {
    std::uint16_t sin_family, sin_port;
    std::uint32_t sin_addr;
    char zeros[8];
};

inline constexpr Handle none = ~Handle{0};
inline constexpr int internet = 2, tcp = 6, no_delay = 1;

inline void start() {
    // Room for a WSADATA, and version 2.2.
    std::uint64_t data[64];
    WSAStartup(0x202, reinterpret_cast<WSAData*>(data));
}

inline void stop() { WSACleanup(); }
/// A stream that the game's child processes do not inherit.
inline Handle open_one() { return WSASocketW(internet, 1, tcp, nullptr, 0, 0x80); }
inline void shut(Handle socket) { closesocket(socket); }

inline std::string fault() {
    const int code = WSAGetLastError();
    return code == 10048 /* WSAEADDRINUSE */ ? "it is in use" : "Windows Sockets error " + std::to_string(code);
}

inline bool busy() { return WSAGetLastError() == 10035 /* WSAEWOULDBLOCK */; }
inline bool prepare(Handle socket) { unsigned long on = 1; return ioctlsocket(socket, -0x7FFB9982 /* FIONBIO */, &on) == 0; }
inline long write_some(Handle socket, std::string_view bytes) { return send(socket, bytes.data(), static_cast<int>(bytes.size()), 0); }
#else
using Handle = int;
using Length = socklen_t;
using Address = sockaddr_in;
using ::accept, ::bind, ::getsockname, ::listen, ::setsockopt;
inline constexpr Handle none = -1;
inline constexpr int internet = AF_INET, tcp = IPPROTO_TCP, no_delay = TCP_NODELAY;
inline void start() {}
inline void stop() {}
inline Handle open_one() { return ::socket(internet, SOCK_STREAM, 0); }
inline void shut(Handle socket) { close(socket); }
inline std::string fault() { return std::system_category().message(errno); }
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

/// Listens on 127.0.0.1, and gives the port that it has got, or 0.
inline std::uint16_t listen_on(Handle door, std::uint16_t wanted) {
    const unsigned char loopback[] = {127, 0, 0, 1};
    unsigned char port[] = {static_cast<unsigned char>(wanted >> 8), static_cast<unsigned char>(wanted)};
    Address address{};
    address.sin_family = internet;
    std::memcpy(&address.sin_port, port, sizeof port);
    std::memcpy(&address.sin_addr, loopback, sizeof loopback);
    auto* const any = reinterpret_cast<sockaddr*>(&address);
    Length length = sizeof address;
    if (door == none || !prepare(door) || sockets::bind(door, any, length) != 0) return 0;
    if (sockets::listen(door, 16) != 0 || sockets::getsockname(door, any, &length) != 0) return 0;
    std::memcpy(port, &address.sin_port, sizeof port);
    return static_cast<std::uint16_t>(port[0] << 8 | port[1]);
}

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
        door = detail::sockets::open_one();
        port = detail::sockets::listen_on(door, wanted);
        if (port == 0) {
            const std::string cause = detail::sockets::fault();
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
        for (detail::sockets::Handle socket; (socket = detail::sockets::accept(door, nullptr, nullptr)) != detail::sockets::none;) {
            const int on = 1;
            detail::sockets::setsockopt(socket, detail::sockets::tcp, detail::sockets::no_delay, reinterpret_cast<const char*>(&on), sizeof on);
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

// Gathers recorded ticks into blocks, and sends those on. It has no thread, reads no clock and throws nothing.
#ifndef USGRAPH_RECORDER_HPP
#define USGRAPH_RECORDER_HPP

#include <cerrno>
#include <deque>
#include <filesystem>
#include <fstream>
#include <memory>
#include <mutex>
#include <string_view>
#include <system_error>
#include <vector>

#include "detail/record_format.hpp"

namespace usgraph::detail::record {

inline constexpr std::size_t block_bytes = std::size_t{64} << 10;

/// Where blocks go. This one drops them.
struct Sink {
    virtual ~Sink() = default;
    /// Takes the first line, or a graph's block.
    virtual void insist(std::string_view) {}
    /// Takes a block of ticks, which may be empty, and says whether every tape must now write a keyframe.
    virtual bool send(std::string_view /* opening */, std::string_view /* block */) { return false; }
    virtual void append_held(std::string&) const {}

    std::size_t full = block_bytes;
    /// How many microseconds of an agent's time a tick may wait in a block.
    std::uint64_t delay = UINT64_MAX;
    std::uint16_t port = 0;
    std::string error;
};

struct Ring : Sink {
    explicit Ring(std::size_t bytes) : capacity(bytes) { full = bytes / 16 < block_bytes ? bytes / 16 : block_bytes; }

    bool send(std::string_view, std::string_view block) override {
        if (block.empty()) return false;
        std::string spare;
        for (held += block.size(); held > capacity && !blocks.empty(); blocks.pop_front()) {
            spare.swap(blocks.front());
            held -= spare.size();
        }
        blocks.push_back(std::move(spare.assign(block)));
        since_keyframes += block.size();
        if (since_keyframes > capacity / 4) since_keyframes = 0;
        return since_keyframes == 0;
    }

    void append_held(std::string& to) const override {
        for (const std::string& block : blocks) to += block;
    }

    std::size_t capacity;
    std::size_t held = 0;
    std::size_t since_keyframes = 0;
    std::deque<std::string> blocks;
};

struct File : Sink {
    explicit File(const std::filesystem::path& path) {
        delay = 1000000;
        std::error_code unknown;
        if (std::filesystem::is_regular_file(path, unknown) && std::filesystem::file_size(path, unknown) > 0) {
            char start[sizeof magic] = {};
            std::ifstream(path, std::ios::binary).read(start, sizeof magic - 1);
            if (std::string_view(start) != magic) error = "the file exists, and is not a recording";
        }
        if (error.empty()) out.open(path, std::ios::binary);
    }

    void insist(std::string_view bytes) override {
        if (error.empty() && !out.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) {
            error = "cannot write the recording: " + std::generic_category().message(errno);
        }
    }

    bool send(std::string_view, std::string_view block) override {
        if (!block.empty()) insist(block);
        return false;
    }

    std::ofstream out;
};

/// What a recorder knows of one tape.
struct Seat {
    std::uint64_t graph;
    std::uint64_t number;
    std::uint64_t era;
    /// The block that it last wrote to, and its time as it first did.
    std::uint64_t block = UINT64_MAX;
    std::uint64_t since = 0;
};

struct Shared {
    explicit Shared(std::unique_ptr<Sink> to) : sink(std::move(to)), opening(std::string(magic) + version) {
        sink->insist(opening);
        open.keep(open.room(head) + head);
    }

    ~Shared() { seal_ticks(); }

    Seat join(const char* const* pieces, std::size_t count) {
        const std::lock_guard<std::mutex> held(mutex);
        std::size_t graph = 0;
        while (graph < graphs.size() && graphs[graph] != pieces) ++graph;
        if (graph == graphs.size()) {
            std::string block(head, '\0');
            for (std::size_t at = 0; at < count; ++at) block += pieces[at];
            seal(Block::Graph, block.data(), block.size());
            opening += block;
            sink->insist(block);
            graphs.push_back(pieces);
        }
        return {graph, agents++, era};
    }

    /// Says whether the tape may go on without a keyframe.
    bool push(Seat& seat, std::uint64_t micros, Bytes& tick) {
        if (tick.size() > max_block - 2 * block_bytes) return false;
        const std::lock_guard<std::mutex> held(mutex);
        open.number(seat.number);
        open.number(tick.size());
        open.add(tick.data(), tick.size());
        if (seat.block != sealed) seat.block = sealed, seat.since = micros;
        if (open.size() >= sink->full || micros - seat.since >= sink->delay) {
            seal_ticks();
            seat.block = sealed, seat.since = micros;
        }
        return std::exchange(seat.era, era) == era;
    }

    void seal_ticks() {
        seal(Block::Ticks, open.data(), open.size());
        if (sink->send(opening, {open.data(), open.size() > head ? open.size() : 0})) ++era;
        open.cut(head);
        ++sealed;
    }

    std::mutex mutex;
    std::unique_ptr<Sink> sink;
    std::vector<const char* const*> graphs;
    /// The first line, and each graph's block.
    std::string opening;
    Bytes open;
    std::uint64_t agents = 0;
    std::uint64_t sealed = 0;
    /// Goes up to ask every tape for a keyframe.
    std::uint64_t era = 0;
};

template <class Graph>
class Tape;

}  // namespace usgraph::detail::record

namespace usgraph {

/// Where tapes' ticks go. Copies share one destination, which is closed when they and their tapes are gone. Tapes on
/// several threads may share one.
class Recorder {
public:
    /// Keeps about the latest `bytes` bytes in memory, of all its agents together.
    static Recorder ring(std::size_t bytes) { return Recorder(std::make_unique<detail::record::Ring>(bytes)); }

    /// Writes to a file, at least once in a second of the game's time. It replaces an earlier recording, and refuses
    /// any other file: see `error`.
    static Recorder file(const std::filesystem::path& path) { return Recorder(std::make_unique<detail::record::File>(path)); }

    /// Sends to whoever connects to `port` on this machine; 0 takes any free port. It is in "usgraph/stream.hpp".
    template <class Defined = void>
    static Recorder stream(std::uint16_t port) { return Recorder(std::make_unique<Stream<Defined>>(port)); }

    /// The port of a stream, or else 0.
    std::uint16_t port() const { return shared->sink->port; }

    /// The first failure, such as a taken port or a full disk, after which it takes no more. Empty if there is none.
    std::string error() const {
        const std::lock_guard<std::mutex> held(shared->mutex);
        return shared->sink->error;
    }

    /// Writes or sends what is waiting, and lets new listeners in. Ticks do that too, so call it while paused.
    void flush() const {
        const std::lock_guard<std::mutex> held(shared->mutex);
        shared->seal_ticks();
    }

    /// What a ring holds, as the bytes of a recording. A file or a stream holds no ticks.
    std::string bytes() const {
        const std::lock_guard<std::mutex> held(shared->mutex);
        shared->seal_ticks();
        std::string all = shared->opening;
        shared->sink->append_held(all);
        return all;
    }

private:
    template <class Graph>
    friend class detail::record::Tape;
    template <class Defined>
    struct Stream;

    explicit Recorder(std::unique_ptr<detail::record::Sink> sink) : shared(std::make_shared<detail::record::Shared>(std::move(sink))) {}

    std::shared_ptr<detail::record::Shared> shared;
};

}  // namespace usgraph

#endif

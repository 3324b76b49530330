// Takes up edits of a graph in a running game. A graph's GRAPH.reload.hpp includes this.
#ifndef USGRAPH_RELOADER_HPP
#define USGRAPH_RELOADER_HPP

#include <atomic>
#include <chrono>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <fstream>
#include <mutex>

#include "detail/reload_read.hpp"

namespace usgraph::detail::reload {

template <class Graph>
class Agent;

}  // namespace usgraph::detail::reload

namespace usgraph {

/// The versions of one graph, and the watch on its machine file. It has no thread: ticks do the watching. Any thread may
/// call it. It says what happens on standard error.
class Reloader {
public:
    explicit Reloader(const detail::reload::Compiled& graph) : compiled(graph) {}

    /// Watches a `FILE.usl.machine`, which need not exist yet, and loads it now.
    void watch(const std::filesystem::path& path) {
        const std::lock_guard<std::mutex> held(editing);
        file = path;
        glance = [](Reloader& self) { self.look(false); };
        watching = true;
        look(true);
    }

    /// Reads the watched file now, whether or not it seems to have changed.
    void reload() {
        const std::lock_guard<std::mutex> held(editing);
        if (watching) look(true);
    }

    /// Takes the bytes of a machine file, for a game that gets them in its own way. Says whether they were accepted.
    bool take(std::string_view bytes) {
        const std::lock_guard<std::mutex> held(editing);
        return conclude(adopt(bytes));
    }

    /// How many edits have been taken up.
    std::uint32_t reloads() const { return count; }

    /// Why the latest file is not what is running, in UTF-8, or else empty. Show it to the designer.
    std::string problem() const {
        const std::lock_guard<std::mutex> held(editing);
        return trouble;
    }

private:
    template <class Graph>
    friend class detail::reload::Agent;
    using Version = detail::reload::Version;
    using Clock = std::chrono::steady_clock;

    /// For all old versions, in bytes. Past it, the oldest are forgotten.
    static constexpr std::size_t budget = std::size_t{32} << 20;

    /// Versions in a row whose brains are laid out alike, as when a curve is dragged. The last stands for all.
    struct Era {
        std::uint32_t first;
        std::shared_ptr<const Version> last;
    };

    /// Takes up any edit, if it is time to look, and gives the number of the latest version.
    std::uint32_t poll() {
        if (watching && Clock::now() >= next_look.load()) {
            const std::unique_lock<std::mutex> held(editing, std::try_to_lock);
            if (held) glance(*this);
        }
        return latest;
    }

    /// One that can run a brain of this number. Null for the compiled graph, and for one that has been forgotten.
    std::shared_ptr<const Version> find(std::uint32_t number) const {
        const std::lock_guard<std::mutex> held(history);
        for (auto era = eras.rbegin(); era != eras.rend(); ++era) {
            if (era->first <= number && number <= era->last->number) return era->last;
        }
        return nullptr;
    }

    /// Goes back to the compiled graph, unless a later version has come.
    void give_up(const Version& faulty) {
        const std::lock_guard<std::mutex> held(editing);
        if (latest != faulty.number) return;
        latest = 0;
        running.clear();
        trouble = "the machine file's code is malformed, or ran without end";
        say("has gone back to the compiled graph:\n" + trouble);
    }

    void look(bool anyhow) {
        next_look = Clock::now() + std::chrono::milliseconds(40);
        std::error_code missing, unknown;
        // It fails for all but a plain file, so a pipe cannot keep the game waiting.
        const std::uintmax_t size = std::filesystem::file_size(file, missing);
        const auto now = std::make_pair(size, std::filesystem::last_write_time(file, unknown));
        if (std::exchange(stamp, now) == now && !anyhow) return;
        std::string cause = missing ? "there is no such file; `usl gen --watch` writes it" : "it is larger than 64 MiB";
        if (!missing && size <= detail::reload::largest_file) {
            std::string bytes(static_cast<std::size_t>(size), '\0');
            const bool whole = !std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)).fail();
            cause = whole ? adopt(bytes) : "it cannot be read";
            // Its writer may still hold it, so the next look tries again.
            if (!whole) stamp = {};
        }
        const auto name = file.u8string();
        conclude(cause.empty() ? cause : std::string(name.begin(), name.end()) + ": " + cause);
    }

    /// Makes these bytes the latest version, or gives why not.
    std::string adopt(std::string_view bytes) {
        const auto version = std::make_shared<Version>();
        if (std::string cause = detail::reload::read(bytes, compiled, *version); !cause.empty()) return cause;
        std::string own;
        for (const char* piece : compiled.text) own += piece;
        const bool is_compiled = own == version->text;
        if (is_compiled ? latest == 0 : running == bytes) {
            if (!trouble.empty()) say("matches its file again");
            return "";
        }
        running = is_compiled ? std::string_view() : bytes;
        if (!is_compiled) {
            version->number = count + 1;
            version->pieces = &texts.emplace_back(version->text);
            remember(version);
        }
        latest = version->number;
        ++count;
        std::fprintf(stderr, "usgraph: reloaded `%s`\n", compiled.layout->graph);
        return "";
    }

    void remember(const std::shared_ptr<const Version>& version) {
        const std::lock_guard<std::mutex> held(history);
        if (!eras.empty() && eras.back().last->shape == version->shape) eras.back().last = version;
        else eras.push_back({version->number, version});
        std::size_t size = 0;
        for (const Era& era : eras) size += era.last->size;
        for (; size > budget && eras.size() > 2; eras.pop_front()) size -= eras.front().last->size;
    }

    bool conclude(const std::string& cause) {
        if (!cause.empty() && cause != trouble) say("was not reloaded, and goes on as before:\n" + cause);
        trouble = cause;
        return cause.empty();
    }

    void say(const std::string& news) const { std::fprintf(stderr, "usgraph: `%s` %s\n", compiled.layout->graph, news.c_str()); }

    const detail::reload::Compiled& compiled;
    std::atomic<std::uint32_t> latest{0}, count{0};
    std::atomic<bool> watching{false};
    std::atomic<Clock::time_point> next_look{Clock::time_point()};

    mutable std::mutex editing;
    /// Set by `watch`, so that a game that only calls `take` links none of the standard library's files.
    void (*glance)(Reloader&) = nullptr;
    std::filesystem::path file;
    std::pair<std::uintmax_t, std::filesystem::file_time_type> stamp;
    /// The bytes of the latest version.
    std::string running;
    std::string trouble;
    /// Only their addresses outlast a version.
    std::deque<const char*> texts;

    mutable std::mutex history;
    std::deque<Era> eras;
};

}  // namespace usgraph

#endif

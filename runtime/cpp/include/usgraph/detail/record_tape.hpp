// One recorded agent, of any graph.
#ifndef USGRAPH_DETAIL_RECORD_TAPE_HPP
#define USGRAPH_DETAIL_RECORD_TAPE_HPP

#include <initializer_list>
#include <iterator>

#include "game.hpp"
#include "time.hpp"
#include "../recorder.hpp"

namespace usgraph::detail::record {

/// One tick's bytes so far, and what the reader knows by then.
template <class Graph>
struct Reel {
    using Blackboard = typename Graph::Blackboard;
    using Rows = std::vector<std::uint64_t>;

    Bytes bytes;
    typename Graph::SlotWords slots{};
    typename Graph::CellWords cells{};
    std::array<Rows, Graph::Lists> lists;
    Rows spare;
    /// Nothing has happened since a call that went on running.
    bool resting = false;

    void all_slots(const typename Graph::Brain& brain) { changes(bytes, slots, Graph::Slots(brain)); }

    /// Also where nothing has changed.
    USGRAPH_NOINLINE void all_keys(Item item, const Blackboard& blackboard) {
        bytes.add(item);
        changes(bytes, cells, Graph::Cells(blackboard));
    }

    void keys(Item item, const Blackboard& blackboard) {
        if (differs(cells, Graph::Cells(blackboard))) all_keys(item, blackboard);
    }

    void calling(const Step<Blackboard>& step) {
        if (step.first) all_keys(Item::Keys, step.blackboard);
    }

    template <class... Types>
    Status called(std::uint32_t task, Status status, const Blackboard& blackboard, Types... values) {
        open(Item::Call, task);
        (argument(values), ...);
        bytes.fixed(word(status), 1);
        keys(Item::Wrote, blackboard);
        resting = status == Status::Running;
        return status;
    }

    void aborted(std::uint32_t task, const Blackboard& blackboard) {
        open(Item::Abort, task);
        keys(Item::Wrote, blackboard);
        resting = false;
    }

    float factor(std::uint32_t which, const Blackboard& blackboard, float value) {
        keys(Item::Keys, blackboard);
        open(Item::Factor, which);
        bytes.fixed(word(value), 4);
        return value;
    }

    template <class Row = std::initializer_list<std::uint64_t>>
    float record_factor(std::uint32_t which, const Row& row, float value) {
        Hash hash;
        for (const std::uint64_t part : row) hash.add(part);
        open(Item::RecordFactor, which);
        bytes.fixed(hash.value() | word(value) << 32, 8);
        return value;
    }

    /// Gives room for the records of a visit.
    Rows listing(const Blackboard& blackboard) {
        keys(Item::Keys, blackboard);
        return std::exchange(spare, Rows());
    }

    void listed(std::uint32_t list, const std::uint8_t* widths, std::size_t width, Rows& rows) {
        open(Item::List, list);
        bytes.number(rows.size() / width);
        lists[list].resize(rows.size());
        Changes writer{bytes.room(9 * rows.size() + 8)};
        for (std::size_t at = 0; at < rows.size(); ++at) writer.add(at, lists[list][at], rows[at], widths[at % width]);
        bytes.keep(writer.at);
        rows.clear();
        spare.swap(rows);
    }

private:
    void open(Item item, std::uint32_t which) {
        bytes.add(item);
        bytes.number(which);
    }

    void argument(Vec3 value) { argument(value.x), argument(value.y), argument(value.z); }
    void argument(Rotator value) { argument(value.pitch), argument(value.yaw), argument(value.roll); }
    void argument(Name value) { argument(value.low), argument(value.high); }

    void argument(std::pair<const std::uint64_t*, const std::uint64_t*> words) {
        while (words.first != words.second) bytes.number(*words.first++);
    }

    template <class Scalar>
    void argument(Scalar value) { bytes.number(word(value)); }
};

/// Ticks one agent, and records it. Whatever else the game does to the brain or the blackboard between ticks is noticed
/// at the next.
template <class Graph>
class Tape {
public:
    using Brain = typename Graph::Brain;
    using Blackboard = typename Graph::Blackboard;

    /// `index` is the one that the game's members get, and tools show `label`, which is UTF-8.
    Tape(const Recorder& recorder, std::size_t index, std::string label)
        : shared(recorder.shared), seat(shared->join(Graph::Text, std::size(Graph::Text))), agent(index), name(std::move(label)) {}
    Tape(Tape&&) = default;
    Tape& operator=(Tape&&) = default;

    /// The brain's `tick_as`, with this tape's index.
    template <class Game>
    Status tick(Brain& brain, Blackboard& blackboard, Game& game, float dt) {
        if (word(dt) != step_dt) step_dt = word(dt), step_micros = tick_micros(dt);
        const std::uint64_t passed = ticks > 0 ? step_micros : 0;
        micros = micros > UINT64_MAX - passed ? UINT64_MAX : micros + passed;
        const std::uint32_t left = begin(brain, blackboard, word(dt));
        typename Graph::template Tap<Game> tap{game, reel};
        const Status status = brain.tick_as(agent, blackboard, tap, dt);
        end(brain, blackboard, word(status), left);
        ++ticks;
        return status;
    }

    /// The brain's `abort_as`, with this tape's index.
    template <class Game>
    void abort(Brain& brain, Blackboard& blackboard, Game& game) {
        const std::uint32_t left = begin(brain, blackboard, last_dt);
        typename Graph::template Tap<Game> tap{game, reel};
        brain.abort_as(agent, blackboard, tap);
        end(brain, blackboard, aborted, left);
    }

    /// A tape that is out of order, or outside the crowd, is passed over.
    template <class Game>
    static void tick_crowd(Tape* tapes, std::size_t taped, Brain* brains, Blackboard* blackboards, std::size_t count, Game& game, float dt) {
        std::size_t next = 0;
        for (Tape* tape = tapes; tape != tapes + taped; ++tape) {
            const std::size_t own = tape->agent;
            if (own < next || own >= count) continue;
            if (next < own) tick_all_from(next, brains + next, blackboards + next, own - next, game, dt);
            tell_ticked(game, own, tape->tick(brains[own], blackboards[own], game, dt), 0);
            next = own + 1;
        }
        tick_all_from(next, brains + next, blackboards + next, count - next, game, dt);
    }

    /// Goes on from where a tape of the same agent is, with the version of the graph that has this text.
    template <class Other>
    void follow(const Tape<Other>& last, const char* const* pieces, std::size_t count) {
        seat = last.seat, ticks = last.ticks, micros = last.micros;
        seat.graph = shared->join(pieces, count).graph;
        until_keyframe = 0;
    }

private:
    template <class Other>
    friend class Tape;

    /// A reader can take an agent up at a keyframe, and there is one at least this often.
    static constexpr std::uint32_t keyframe_ticks = 256;
    static constexpr std::uint64_t aborted = 3;

    /// Gives how many ticks will then be left until a keyframe. If the tick throws, the next is one.
    std::uint32_t begin(const Brain& brain, const Blackboard& blackboard, std::uint64_t dt) {
        reel.bytes.cut(0);
        if (until_keyframe == 0) keyframe();
        if (std::exchange(last_dt, dt) != dt) {
            reel.bytes.add(Item::Dt);
            reel.bytes.fixed(dt, 4);
        }
        if (differs(reel.slots, Graph::Slots(brain))) {
            reel.bytes.add(Item::Brain);
            reel.all_slots(brain);
        }
        reel.all_keys(Item::Keys, blackboard);
        reel.resting = false;
        return std::exchange(until_keyframe, 0u) - 1;
    }

    USGRAPH_NOINLINE void keyframe() {
        reel.bytes.add(Item::Keyframe);
        for (const std::uint64_t number : {seat.graph, ticks, micros, std::uint64_t{name.size()}}) reel.bytes.number(number);
        reel.bytes.add(name.data(), name.size());
        reel.slots = {};
        reel.cells = {};
        for (auto& list : reel.lists) list.clear();
        last_dt = 0;
        until_keyframe = keyframe_ticks;
    }

    void end(const Brain& brain, const Blackboard& blackboard, std::uint64_t outcome, std::uint32_t left) {
        if (!reel.resting) reel.all_keys(Item::Keys, blackboard);
        reel.bytes.add(Item::End);
        reel.bytes.fixed(outcome, 1);
        reel.all_slots(brain);
        if (shared->push(seat, micros, reel.bytes)) until_keyframe = left;
    }

    std::shared_ptr<Shared> shared;
    Seat seat;
    std::size_t agent;
    std::string name;
    Reel<Graph> reel;
    std::uint64_t last_dt = 0;
    /// The latest length of a tick, also in microseconds.
    std::uint64_t step_dt = 0;
    std::uint64_t step_micros = 0;
    std::uint64_t ticks = 0;
    std::uint64_t micros = 0;
    std::uint32_t until_keyframe = 0;
};

}  // namespace usgraph::detail::record

#endif

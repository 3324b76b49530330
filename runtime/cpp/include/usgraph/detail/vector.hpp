// The vectors of one instruction set, with the operations that math.hpp and kernels use. lanes.hpp includes this file
// once for each set, having defined:
//   USGRAPH_SET       its namespace
//   USGRAPH_WIDTH     how many floats fill a vector
//   USGRAPH_TARGET    the attribute that lets a function use its instructions
//   USGRAPH_REGISTER  the constraint for its registers in inline assembly
//   USGRAPH_ROOT      its instruction for a square root
//
// Every operation carries the attribute, since GCC makes scalar code of a comparison that is written outside one. So
// none can be forced inline into a kernel, which has no attribute; they are inlined once the kernel is, in `run_once`.
#ifdef USGRAPH_SET

#define USGRAPH_OP USGRAPH_TARGET inline

namespace usgraph::detail::USGRAPH_SET {

typedef float Floats __attribute__((vector_size(4 * USGRAPH_WIDTH)));
typedef std::int32_t Ints __attribute__((vector_size(4 * USGRAPH_WIDTH)));
typedef std::uint32_t Words __attribute__((vector_size(4 * USGRAPH_WIDTH)));

template <class T, class Scalar>
using Exactly = std::enable_if_t<std::is_same_v<T, Scalar>, int>;

// A plain value stands for itself in every lane.
struct Float {
    Floats raw;
    USGRAPH_TARGET explicit Float(const Floats& lanes) : raw(lanes) {}
    template <class T, Exactly<T, float> = 0>
    USGRAPH_TARGET Float(T value) : raw(reinterpret_cast<Floats>(Words{} + usgraph::detail::to_bits(value))) {}
};

struct Int {
    Ints raw;
    USGRAPH_TARGET explicit Int(const Ints& lanes) : raw(lanes) {}
    template <class T, Exactly<T, std::int32_t> = 0>
    USGRAPH_TARGET Int(T value) : raw(Ints{} + value) {}
};

struct Word {
    Words raw;
    USGRAPH_TARGET explicit Word(const Words& lanes) : raw(lanes) {}
    template <class T, Exactly<T, std::uint32_t> = 0>
    USGRAPH_TARGET Word(T value) : raw(Words{} + value) {}
};

/// All of a lane's bits are set, or none.
struct Bool {
    Ints raw;
    USGRAPH_TARGET explicit Bool(const Ints& lanes) : raw(lanes) {}
    template <class T, Exactly<T, bool> = 0>
    USGRAPH_TARGET Bool(T value) : raw(Ints{} - static_cast<std::int32_t>(value)) {}
};

#define USGRAPH_INFIX(Result, Operand, sign) \
    USGRAPH_OP Result operator sign(const Operand& a, const Operand& b) { return Result(a.raw sign b.raw); }
USGRAPH_INFIX(Float, Float, +)
USGRAPH_INFIX(Float, Float, -)
USGRAPH_INFIX(Float, Float, *)
USGRAPH_INFIX(Float, Float, /)
USGRAPH_INFIX(Bool, Float, <)
USGRAPH_INFIX(Bool, Float, <=)
USGRAPH_INFIX(Bool, Float, ==)
USGRAPH_INFIX(Bool, Int, <)
USGRAPH_INFIX(Bool, Int, ==)
USGRAPH_INFIX(Word, Word, +)
USGRAPH_INFIX(Word, Word, -)
USGRAPH_INFIX(Word, Word, *)
USGRAPH_INFIX(Word, Word, &)
USGRAPH_INFIX(Word, Word, |)
USGRAPH_INFIX(Bool, Bool, &)
USGRAPH_INFIX(Bool, Bool, |)
USGRAPH_INFIX(Bool, Bool, ==)
#undef USGRAPH_INFIX

USGRAPH_OP Float operator-(const Float& a) { return Float(-a.raw); }
USGRAPH_OP Bool operator!(const Bool& a) { return Bool(~a.raw); }
USGRAPH_OP Word operator<<(const Word& a, int bits) { return Word(a.raw << bits); }
USGRAPH_OP Int operator>>(const Int& a, int bits) { return Int(a.raw >> bits); }

USGRAPH_OP Word to_bits(const Float& a) { return Word(reinterpret_cast<Words>(a.raw)); }
USGRAPH_OP Float from_bits(const Word& a) { return Float(reinterpret_cast<Floats>(a.raw)); }
USGRAPH_OP Word word_of(const Int& a) { return Word(reinterpret_cast<Words>(a.raw)); }
USGRAPH_OP Word word_of(const Bool& a) { return Word(reinterpret_cast<Words>(a.raw & 1)); }
USGRAPH_OP Int int_of(const Word& a) { return Int(reinterpret_cast<Ints>(a.raw)); }
USGRAPH_OP Int int_of(const Float& a) { return Int(__builtin_convertvector(a.raw, Ints)); }
USGRAPH_OP Bool bool_of(const Word& a) { return Bool(a.raw != 0); }
USGRAPH_OP Float to_float(const Int& a) { return Float(__builtin_convertvector(a.raw, Floats)); }

USGRAPH_OP Float choose(const Bool& holds, const Float& a, const Float& b) { return Float(holds.raw ? a.raw : b.raw); }
USGRAPH_OP Int choose(const Bool& holds, const Int& a, const Int& b) { return Int(holds.raw ? a.raw : b.raw); }
USGRAPH_OP Bool choose_bool(const Bool& holds, const Bool& a, const Bool& b) { return (holds & a) | ((!holds) & b); }

#ifdef USGRAPH_LESSER
// x86's instructions are exactly these functions, but GCC does not find them.
USGRAPH_OP Float at_most(const Float& a, const Float& b) { return Float(USGRAPH_LESSER(b.raw, a.raw)); }
USGRAPH_OP Float at_least(const Float& a, const Float& b) { return Float(USGRAPH_GREATER(b.raw, a.raw)); }
#else
USGRAPH_OP Float at_most(const Float& a, const Float& b) { return Float(b.raw < a.raw ? b.raw : a.raw); }
USGRAPH_OP Float at_least(const Float& a, const Float& b) { return Float(b.raw > a.raw ? b.raw : a.raw); }
#endif

USGRAPH_OP Float rounded(const Float& a) {
    Floats raw = a.raw;
    __asm__("" : "+" USGRAPH_REGISTER(raw));
    return Float(raw);
}

USGRAPH_OP Float square_root(const Float& a) {
    Floats raw = a.raw;
    __asm__(USGRAPH_ROOT : "+" USGRAPH_REGISTER(raw));
    return Float(raw);
}

USGRAPH_OP Int int_remainder(const Int& a, const Int& b) {
    Ints raw{};
    for (int lane = 0; lane < USGRAPH_WIDTH; ++lane) raw[lane] = detail::int_remainder(a.raw[lane], b.raw[lane]);
    return Int(raw);
}

/// As `OneLane`, for a vector's worth of lanes from `first`.
struct Lanes {
    using Floats = Float;
    using Ints = Int;
    using Words = Word;
    using Bools = Bool;
    static constexpr std::size_t width = USGRAPH_WIDTH;
    std::size_t first;

    template <std::size_t Size>
    USGRAPH_TARGET Word of(const Array<std::uint32_t, Size>& row) const {
        Word word(0u);
        __builtin_memcpy(&word.raw, row.at + first, sizeof word.raw);
        return word;
    }

    template <std::size_t Size>
    USGRAPH_TARGET Float of(const Array<float, Size>& row) const {
        Float value(0.0f);
        __builtin_memcpy(&value.raw, row.at + first, sizeof value.raw);
        return value;
    }

    template <std::size_t Size>
    USGRAPH_TARGET void put(Array<std::uint32_t, Size>& row, const Word& word) const {
        __builtin_memcpy(row.at + first, &word.raw, sizeof word.raw);
    }
};

/// One vector's work. A loop in here would have Clang copy every constant to the stack.
template <class Work>
USGRAPH_TARGET __attribute__((noinline, flatten)) void run_once(const Work& work, std::size_t first) {
    work(Lanes{first});
}

template <class Work>
USGRAPH_INLINE void run(const Work& work, std::size_t count) {
    for (std::size_t first = 0; first < count; first += Lanes::width) run_once(work, first);
}

}  // namespace usgraph::detail::USGRAPH_SET

#undef USGRAPH_OP
#undef USGRAPH_SET
#undef USGRAPH_WIDTH
#undef USGRAPH_TARGET
#undef USGRAPH_REGISTER
#undef USGRAPH_ROOT
#undef USGRAPH_LESSER
#undef USGRAPH_GREATER
#endif

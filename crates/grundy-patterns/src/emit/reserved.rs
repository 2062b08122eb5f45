//! Words that a name from a rule file must not be. One list serves all three languages, so a
//! formula's names are the same in each.

/// C++ up to its 2026 standard, with GCC's words and the usual macros that are not in capitals.
const CPP: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t \
    char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval \
    constexpr constinit continue contract_assert decltype default delete do double dynamic_cast else \
    enum explicit export extern false final float for friend goto if inline int long main mutable \
    namespace new noexcept not not_eq nullptr operator or or_eq private protected public register \
    reinterpret_cast requires return short signed sizeof static static_assert static_cast struct \
    switch template this thread_local throw true try typedef typeid typename typeof union unsigned \
    using virtual void volatile wchar_t while xor xor_eq \
    assert errno i386 linux math_errhandling offsetof setjmp std stderr stdin stdout unix";

/// With the built-in functions that emitted code calls.
const PYTHON: &str = "False None True as async await def del elif except finally from global import in \
    is lambda nonlocal pass raise with yield abs all any bin bool dict divmod float len list max min ord \
    range reversed set sorted str sum tuple type zip";

const RUST: &str = "Err Ok Self Some abstract become box crate dyn fn gen i128 i64 impl let loop macro \
    match mod move mut override priv pub ref self super trait unsafe unsized use usize where";

/// What the code has beside its helpers. The writer's own variables end in `_`, as no user's name does.
const OWN: &str = "Int Table Vec String Stdout Write";

/// What C's and C++'s usual headers declare and Python has built in, where a parameter might be
/// called so. A local variable may hide these, but a global one clashes.
const LIBRARIES: &str = "abort access acos advance alarm all any apply array asin atan begin byte cbrt \
    ceil cerr chr cin clamp clock close copy cos count cout data deque dict dir distance div drem dup \
    empty end endl equal erase erf eval exec exit exp ffs fill filter find finite fixed floor format \
    free function gamma generate get greater hash hex id ignore index input iota iter j0 j1 jn kill \
    labs lcm left less link list log log10 log2 map merge minus nan next nice object oct open optional \
    ord pair partition pause pipe plus pow prev print queue rand random rank ratio read reduce \
    remainder remove rename replace reverse right rotate round sample search select set shuffle signal \
    sin size sleep slice sort sorted span sqrt stack str string swap sync system tan tie time times \
    transform trunc tuple unique vector wait write y0 y1 yn zip";

fn holds(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

/// Whether nothing may have this name. Any word in capitals may be a macro, as `EOF` is.
pub fn is_reserved(name: &str) -> bool {
    let is_macro = name.len() > 2 && !name.contains(char::is_lowercase);
    is_macro
        || name.ends_with('_')
        || super::helpers::is_name(name)
        || [CPP, PYTHON, RUST, OWN].iter().any(|words| holds(words, name))
}

/// Whether a global variable may not have this name.
pub fn is_in_a_library(name: &str) -> bool {
    holds(LIBRARIES, name) || name.ends_with("_t") && !name.starts_with('x')
}

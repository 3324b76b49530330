//! The syntax tree: what a file says, with the place of every part. No name is resolved here.
#![allow(missing_docs, reason = "most fields are named for the part of the grammar that they hold")]

/// A range of bytes in the text that was parsed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start..self.end
    }
}

/// A name, in Unicode normal form C as Rust's are.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// A string literal, with its escapes resolved.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub value: String,
    pub span: Span,
}

/// The `///` lines in front of something, without the slashes and one space, joined by newlines. Empty if none.
pub type Doc = String;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct File {
    pub items: Vec<Item>,
    /// Every comment, doc comments included, in order.
    pub comments: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub doc: Doc,
    /// In front of a `let`, a factor, a curve or a sequence that replaces a library's.
    pub override_word: Option<Span>,
    pub kind: ItemKind,
    /// From the first word to the last token; the doc comment is outside it.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ItemKind {
    Graph(Name),
    Use(Text),
    /// With parameters it is a function.
    Let {
        name: Name,
        params: Vec<Field>,
        value: Expr,
    },
    Blackboard(Vec<Field>),
    Enum {
        name: Name,
        variants: Vec<Variant>,
    },
    Targets {
        name: Name,
        fields: Vec<Field>,
    },
    Event {
        name: Name,
        options: Option<Args>,
        fields: Vec<Field>,
    },
    /// With no `value` the game computes it, for each record of the list `of` if there is one.
    Factor {
        name: Name,
        of: Option<Name>,
        value: Option<Expr>,
    },
    Curve {
        name: Name,
        value: Expr,
    },
    Task {
        name: Name,
        params: Vec<Field>,
    },
    Root(Chain),
    Sequence {
        name: Name,
        params: Vec<Field>,
        body: Body,
    },
    Choice(Choice),
    Extension(Extension),
    Test {
        name: Text,
        statements: Vec<Statement>,
    },
    /// An item with a syntax error. Its name, where that much was read, keeps its uses from being errors too.
    Broken {
        keyword: String,
        name: Option<Name>,
    },
}

/// `NAME: TYPE = DEFAULT`: a key, a field of a record or an event, or a parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub doc: Doc,
    pub name: Name,
    pub ty: Type,
    pub default: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    pub doc: Doc,
    pub name: Name,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TypeKind {
    /// `float`, `float(0, 5)`, `entity(Actor)`, `role`.
    Named { name: Name, args: Vec<Expr> },
    /// `enum { a, b }`.
    Enum(Vec<Variant>),
}

/// One step or more. The span runs from the first step to the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub steps: Vec<Step>,
    pub span: Span,
}

/// A chain with its clean-up: what a sequence or a block holds, or one arm of a block.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub chain: Chain,
    pub finally: Option<Finally>,
    pub span: Span,
}

/// What follows `finally`: one call or more. The span leaves that word out.
#[derive(Clone, Debug, PartialEq)]
pub struct Finally {
    pub calls: Vec<Call>,
    pub span: Span,
}

/// `try atomic do ACTION else ACTION`.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// What stands in front of it: `->`, the `=` of a sequence, or the `{` or `,` of a block.
    pub arrow: Span,
    pub try_word: Option<Span>,
    pub atomic_word: Option<Span>,
    pub do_word: Option<Span>,
    pub action: Action,
    pub otherwise: Option<Box<Action>>,
    /// From the first prefix to the end; the arrow is outside it.
    pub span: Span,
}

/// The parser bounds how deeply these nest, so a pass over them may recurse.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Call(Call),
    /// `{ … }`, `loop { … }`, `within(2s) { … }`.
    Block {
        head: Option<Call>,
        arms: Arms,
    },
    /// `if A { … } else if B { … } else { … }`.
    If {
        cases: Vec<(Expr, Arms)>,
        otherwise: Option<Arms>,
        span: Span,
    },
}

impl Action {
    pub fn span(&self) -> Span {
        match self {
            Action::Call(call) => call.span,
            Action::Block { head, arms } => head.as_ref().map_or(arms.span, |head| head.span.to(arms.span)),
            Action::If { span, .. } => *span,
        }
    }
}

/// Braces, which the span includes, around one body or more with commas between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Arms {
    pub bodies: Vec<Body>,
    pub span: Span,
}

/// A name with optional parentheses.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub name: Name,
    pub args: Option<Args>,
    pub span: Span,
}

/// A list in parentheses, which the span includes.
#[derive(Clone, Debug, PartialEq)]
pub struct Args {
    pub items: Vec<Arg>,
    pub span: Span,
}

/// `NAME: VALUE`, or a value alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Arg {
    pub name: Option<Name>,
    pub value: Expr,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub name: Name,
    pub options: Option<Args>,
    pub evaluators: Vec<Evaluator>,
    /// The braces and what is between them.
    pub body: Span,
    pub fallback: Option<Chain>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evaluator {
    pub doc: Doc,
    pub name: Name,
    pub options: Option<Args>,
    pub clauses: Vec<Clause>,
    /// The braces and what is between them.
    pub body: Span,
    /// Missing in a half-finished graph, which the checks report.
    pub chain: Option<Chain>,
    pub finally: Option<Finally>,
    pub span: Span,
}

/// `extend choice NAME { CHANGES }`.
#[derive(Clone, Debug, PartialEq)]
pub struct Extension {
    pub name: Name,
    pub changes: Vec<Change>,
    /// The braces and what is between them.
    pub body: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Add(Evaluator),
    /// The evaluator's span starts at `override`.
    Override(Evaluator),
    Remove {
        name: Name,
        span: Span,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub kind: ClauseKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ClauseKind {
    When(Expr),
    While(Expr),
    Pair { input: Expr, curve: Expr },
}

/// The parser bounds the depth of this tree, so a pass over it may recurse.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// Never negative; the checks see whether it fits.
    Int(u64),
    /// The nearest `f32` to the literal.
    Float(f32),
    /// In seconds. The precision is kept so that a long duration is exact to the microsecond.
    Duration(f64),
    Bool(bool),
    None,
    /// A string, with its escapes resolved.
    Text(String),
    Name(Name),
    Paren(Box<Expr>),
    Field {
        base: Box<Expr>,
        field: Name,
    },
    Call {
        name: Name,
        args: Args,
    },
    Unary {
        op: UnaryOp,
        value: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Match {
        value: Box<Expr>,
        arms: Vec<Arm>,
    },
    Keys(Vec<CurveKey>),
    /// `{ victim: id }`: only as an argument, for `into` and for a record in a test.
    Record(Vec<Arg>),
    /// `[{ id: 1, distance: 4 }]`: only as an argument, for a target list in a test.
    List(Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

impl BinaryOp {
    /// From 1 for `||`; a higher one binds more tightly.
    pub const fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Equal | Self::NotEqual | Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => 3,
            Self::Add | Self::Subtract => 4,
            Self::Multiply | Self::Divide | Self::Remainder => 5,
        }
    }
}

/// `a | b => VALUE`. No variants means `_`.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    pub variants: Vec<Name>,
    pub value: Expr,
    pub span: Span,
}

/// `TIME: VALUE MODE` in `keys`. The mode is `linear`, `constant` or `cubic`, which may take arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct CurveKey {
    pub time: Number,
    pub value: Number,
    pub mode: Option<Call>,
    pub span: Span,
}

/// A signed number literal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f32,
    pub span: Span,
}

/// A line of a `test` block.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    /// `tick`, `tick(3, dt: 100ms)`.
    Tick(Option<Args>),
    Set(Args),
    /// `finish success`, `finish walk failure`.
    Finish {
        task: Option<Name>,
        success: bool,
    },
    /// `abort`.
    Abort,
    /// `rethink`.
    Rethink,
    /// `send EVENT(FIELDS)`.
    Send(Call),
    /// `expect running TASK(ARGS)`, or with `!` in front of `running`.
    ExpectRunning {
        task: Call,
        negated: bool,
    },
    /// `expect picked CHOICE.EVALUATOR`. No evaluator stands for `CHOICE.none`, the fallback.
    ExpectPicked {
        choice: Name,
        evaluator: Option<Name>,
    },
    /// `expect status running`, `success` or `failure`: what the last tick returned.
    ExpectStatus(Name),
    /// `expect CONDITION`.
    Expect(Expr),
}

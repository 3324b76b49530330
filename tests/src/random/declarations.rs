//! Random enums, keys, lists, values and tasks. Each reads only those before it.

use std::ops::Range;

use super::expressions::Scope;
use super::{Param, Readable, Ty, Writer};

impl Writer {
    pub(super) fn declarations(&mut self) {
        self.several(0..3, |writer| {
            let (name, variants) = (writer.name("kind"), writer.several(1..5, |writer| writer.name("v")));
            writer.items.push(format!("enum {name} {{ {} }}", variants.join(", ")));
            writer.enums.push((Some(name), variants));
        });
        let mut types = vec![Ty::Float, Ty::Float, Ty::Bool];
        types.extend(self.several(0..7, Self::any_type));
        let keys: Vec<String> = types.into_iter().map(|ty| self.key(ty)).collect();
        for block in keys.chunks(5) {
            self.items.push(format!("blackboard {{ {} }}", block.join(", ")));
        }
        self.several(0..3, |writer| writer.list(false));
        self.several(if self.plain { 0..1 } else { 0..3 }, |writer| writer.list(true));
        self.several(0..7, Self::value);
        self.several(if self.plain { 0..1 } else { 0..3 }, Self::function);
        self.several(if self.plain { 1..5 } else { 3..9 }, Self::task);
        self.items.push("task tidy(n: int)".into());
    }

    pub(super) fn any_type(&mut self) -> Ty {
        // An enum of that name hides the type.
        let class = if self.enums.iter().any(|it| it.0.as_deref() == Some("class")) { Ty::Name } else { Ty::Class };
        match self.rng.below(11) {
            0 if !self.enums.is_empty() => Ty::Enum(self.rng.below(self.enums.len())),
            1 => Ty::Int,
            2 => Ty::Bool,
            3 => Ty::Vec3,
            4 => Ty::Entity,
            5 => Ty::Name,
            6 => self.rng.pick(&[Ty::Rotator, Ty::Rotator, class]),
            _ => Ty::Float,
        }
    }

    /// `NAME: TYPE = DEFAULT`. The type may become an enum that is written in place.
    fn variable(&mut self, prefix: &str, mut ty: Ty) -> (Readable, String) {
        let (name, ranged) = (self.name(prefix), matches!(ty, Ty::Float | Ty::Int) && self.rng.one_in(3));
        let written = match ty {
            Ty::Float if ranged => self.rng.pick(&["float(0, 1)", "float(-2, 5)", "float(0.25, 0.75)"]).to_owned(),
            Ty::Float => "float".into(),
            Ty::Int => self.rng.pick(if ranged { &["int(0, 4)", "int(-3, 3)"][..] } else { &["int"] }).into(),
            Ty::Bool => "bool".into(),
            Ty::Vec3 => "vec3".into(),
            Ty::Rotator => "rotator".into(),
            Ty::Name => self.rng.pick(&["name", "name", "name(String)", "name(GameplayTag)"]).into(),
            Ty::Class => self.rng.pick(&["class", "class(Actor)"]).into(),
            Ty::Entity => self.rng.pick(&["entity", "entity(Actor)"]).into(),
            Ty::Enum(at) => match self.enums[at].0.clone().filter(|_| !self.rng.one_in(3)) {
                Some(name) => name,
                None => {
                    let variants = self.several(1..4, |writer| writer.name("v"));
                    ty = Ty::Enum(self.enums.len());
                    self.enums.push((None, variants.clone()));
                    format!("enum {{ {} }}", variants.join(", "))
                }
            },
        };
        let default = if self.rng.one_in(3) { format!(" = {}", self.literal(ty)) } else { String::new() };
        let declaration = format!("{name}: {written}{default}");
        (Readable { text: name, ty, list: None, ranged }, declaration)
    }

    fn key(&mut self, ty: Ty) -> String {
        let (key, declaration) = self.variable("key", ty);
        self.keys.push(key.clone());
        self.values.push(key);
        declaration
    }

    fn list(&mut self, is_event: bool) {
        let name = self.name("list");
        let (mut fields, declarations): (Vec<Readable>, Vec<String>) = (self.several(0..4, |writer| {
            let ty = writer.any_type();
            writer.variable("field", ty)
        }))
        .into_iter()
        .unzip();
        let (own, ty) = if is_event { ("age", Ty::Float) } else { ("id", Ty::Entity) };
        fields.push(Readable { text: own.into(), ty, list: None, ranged: false });
        let list = Some(self.lists.len());
        self.values.extend(fields.iter().map(|field| Readable {
            text: format!("{name}.{}", field.text),
            list,
            ..*field
        }));
        self.values.push(Readable { text: format!("count({name})"), ty: Ty::Int, list: None, ranged: false });
        let options =
            self.rng.pick(&["", "(keep: 0s)", "(keep: 250ms, most: 2)", "(most: 1, keep: 1s)", "(keep: 90min)"]);
        let head = if is_event { format!("event {name}{options}") } else { format!("targets {name}") };
        self.items.push(format!("{head} {{ {} }}", declarations.join(", ")));
        self.events.extend(list.filter(|_| is_event));
        self.lists.push((name, fields));
    }

    /// No list, or one of them.
    pub(super) fn some_list(&mut self) -> Option<usize> {
        (!self.lists.is_empty() && self.rng.one_in(3)).then(|| self.rng.below(self.lists.len()))
    }

    fn value(&mut self) {
        let (name, list) = (self.name("value"), self.some_list());
        let (scope, mut ty) = (Scope { list, ..Scope::default() }, Ty::Float);
        let item = match (self.rng.below(5), list) {
            (0, _) => {
                let curve = self.curve(scope);
                self.items.push(format!("curve {name} = {curve}"));
                return self.curves.push(Readable { text: name, ty, list, ranged: false });
            }
            (1, _) => {
                // A `let` of strings is a name.
                ty = Some(self.any_type()).filter(|&it| it != Ty::Class).unwrap_or(Ty::Name);
                format!("let {name} = {}", self.expr(ty, 3, scope))
            }
            (2, _) => {
                let ty = self.rng.pick(&[Ty::Float, Ty::Float, Ty::Bool, Ty::Int]);
                format!("factor {name} = {}", self.expr(ty, 3, scope))
            }
            (_, Some(list)) if !self.events.contains(&list) => format!("factor {name}(of: {})", self.lists[list].0),
            _ => format!("factor {name}"),
        };
        self.items.push(item);
        // A named value is there twice, so that it is read as often as all the fields and keys are.
        self.values.extend(std::iter::repeat_n(Readable { text: name, ty, list, ranged: false }, 2));
    }

    /// Runs `write` while parameters can be read, and gives them and their declaration too.
    pub(super) fn with_params(
        &mut self,
        count: Range<usize>,
        write: impl FnOnce(&mut Self) -> String,
    ) -> (Vec<Param>, String, String) {
        let (known, mut params, mut written) = (self.values.len(), Vec::new(), Vec::new());
        for ty in self.several(count, Self::any_type) {
            let (ty, type_name) = match ty {
                Ty::Enum(at) => self.enums[at].0.clone().map_or((Ty::Float, "float".into()), |name| (ty, name)),
                _ => (ty, format!("{ty:?}").to_lowercase()),
            };
            let (name, default) = (self.name("param"), self.rng.one_in(3).then(|| format!(" = {}", self.literal(ty))));
            self.values.extend(std::iter::repeat_n(Readable { text: name.clone(), ty, list: None, ranged: false }, 4));
            params.push((name.clone(), ty, default.is_some()));
            written.push(format!("{name}: {type_name}{}", default.unwrap_or_default()));
        }
        let body = write(self);
        self.values.truncate(known);
        (params, written.join(", "), body)
    }

    fn function(&mut self) {
        let (name, ty) =
            (format!("function{}", self.functions.len()), self.rng.pick(&[Ty::Float, Ty::Float, Ty::Bool, Ty::Vec3]));
        let (params, written, body) = self.with_params(1..4, |writer| writer.expr(ty, 3, Scope::default()));
        self.items.push(format!("let {name}({written}) = {body}"));
        self.functions.push((name, params, ty));
    }

    fn task(&mut self) {
        let name = self.name("task");
        let params = self.several(0..3, |writer| {
            let ty = writer.any_type();
            writer.variable("param", ty)
        });
        let declarations: Vec<&str> = params.iter().map(|(_, declaration)| declaration.as_str()).collect();
        self.items.push(format!("/// Says \"*/\" and \\ to the game.\ntask {name}({})", declarations.join(", ")));
        let params = params.into_iter().map(|(param, declaration)| (param.text, param.ty, declaration.contains('=')));
        self.tasks.push((name, params.collect()));
    }
}

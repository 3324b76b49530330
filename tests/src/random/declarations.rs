//! Random enums, keys, lists, values and tasks. Each reads only those before it.

use super::expressions::Scope;
use super::{Readable, Ty, Writer};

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
        self.several(0..3, Self::list);
        self.several(0..7, Self::value);
        self.several(1..5, Self::task);
    }

    pub(super) fn any_type(&mut self) -> Ty {
        match self.rng.below(8) {
            0 if !self.enums.is_empty() => Ty::Enum(self.rng.below(self.enums.len())),
            1 => Ty::Int,
            2 => Ty::Bool,
            3 => Ty::Vec3,
            4 => Ty::Entity,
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

    fn list(&mut self) {
        let name = self.name("list");
        let (mut fields, declarations): (Vec<Readable>, Vec<String>) = (self.several(0..4, |writer| {
            let ty = writer.any_type();
            writer.variable("field", ty)
        }))
        .into_iter()
        .unzip();
        fields.push(Readable { text: "id".into(), ty: Ty::Entity, list: None, ranged: false });
        let list = Some(self.lists.len());
        self.values.extend(fields.iter().map(|field| Readable {
            text: format!("{name}.{}", field.text),
            list,
            ..*field
        }));
        self.values.push(Readable { text: format!("count({name})"), ty: Ty::Int, list: None, ranged: false });
        self.items.push(format!("targets {name} {{ {} }}", declarations.join(", ")));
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
                ty = self.any_type();
                format!("let {name} = {}", self.expr(ty, 3, scope))
            }
            (2, _) => {
                let ty = self.rng.pick(&[Ty::Float, Ty::Float, Ty::Bool, Ty::Int]);
                format!("factor {name} = {}", self.expr(ty, 3, scope))
            }
            (_, Some(list)) => format!("factor {name}(of: {})", self.lists[list].0),
            (_, None) => format!("factor {name}"),
        };
        self.items.push(item);
        // A named value is there twice, so that it is read as often as all the fields and keys are.
        self.values.extend(std::iter::repeat_n(Readable { text: name, ty, list, ranged: false }, 2));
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

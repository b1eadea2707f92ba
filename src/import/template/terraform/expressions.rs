//! Terraform's expressions. hcl-rs can evaluate them too, but it stops at the first value that it lacks.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use hcl_edit::expr::{
    BinaryOp, BinaryOperator, Expression, ForExpr, FuncCall, ObjectKey, Traversal, TraversalOperator,
    UnaryOperator,
};
use hcl_edit::template::Element;
use hcl_edit::{Decorated, Span};

use super::references::Evaluator;
use super::{functions, module, unsupported};
use crate::import::template::fault::{LineStarts, Spot, Stop, TemplateFault};
use crate::import::template::value::{Entries, Kind, Value};

type Operators<'a> = &'a [Decorated<TraversalOperator>];

/// Where an expression stands: its file, and the names that the loops around it have bound.
#[derive(Clone)]
pub struct Scope<'a> {
    pub evaluator: &'a Evaluator<'a>,
    lines: Arc<LineStarts>,
    bound: Vec<(Rc<str>, Value)>,
}

/// A key that is written out, with or without quotes.
pub fn ident_of(key: &ObjectKey) -> Option<&str> {
    match key {
        ObjectKey::Ident(name) => Some(name.as_str()),
        ObjectKey::Expression(key) => key.as_str(),
    }
}

fn attribute_in(operator: &Decorated<TraversalOperator>) -> Option<&str> {
    if let TraversalOperator::GetAttr(name) = operator.value() { Some(name.as_str()) } else { None }
}

impl<'a> Scope<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, lines: &Arc<LineStarts>) -> Self {
        Self { evaluator, lines: lines.clone(), bound: Vec::new() }
    }

    pub fn spot(&self, code: &impl Span) -> Spot {
        module::spot(code, &self.lines)
    }

    pub fn with(&self, name: &str, value: Value) -> Self {
        let mut scope = self.clone();
        scope.bound.push((name.into(), value));
        scope
    }

    /// Binds a name such as `each`, which has a `key` and a `value`.
    pub fn with_pair(&self, name: &str, key: Value, value: Value) -> Self {
        let at = key.at.clone();
        self.with(name, at.map(Entries::from([("key".to_owned(), key), ("value".to_owned(), value)])))
    }

    /// The keys and values that a loop goes through.
    pub fn pairs(&self, collection: &Value) -> Result<Vec<(Value, Value)>, Stop> {
        let at = &collection.at;
        let pairs: Vec<_> = match &collection.kind {
            Kind::Map(entries) => entries.iter().map(|(key, value)| (at.text(key), value.clone())).collect(),
            Kind::Set(items) => items.iter().map(|item| (item.clone(), item.clone())).collect(),
            Kind::List(items) => {
                (0..).zip(items.iter()).map(|(key, item)| (at.number(key.into()), item.clone())).collect()
            }
            _ => return Err(collection.wrong("a list or a map")),
        };
        self.evaluator.inputs.spend(pairs.iter().map(|(key, _)| key.weight).sum(), at)?;
        Ok(pairs)
    }

    pub fn evaluate(&self, code: &Expression) -> Result<Value, Stop> {
        let at = &self.spot(code);
        self.evaluator.inputs.step(at, &|| match code {
            Expression::Null(_) => Ok(at.null()),
            Expression::Bool(is_true) => Ok(at.flag(*is_true.value())),
            Expression::Number(number) => Ok(at.number(number.value().as_f64().unwrap_or(f64::NAN))),
            Expression::String(text) => self.paid(at.text(text.value())),
            Expression::Array(items) => Ok(at.list(items.iter().map(|item| self.deferred(item)).collect())),
            Expression::Object(object) => {
                let mut entries = Entries::new();
                for (key, entry) in object.iter() {
                    let key = match key {
                        ObjectKey::Ident(name) => self.paid(at.text(name.as_str()))?,
                        ObjectKey::Expression(key) => self.evaluate(key)?,
                    };
                    entries.insert(key.text()?.to_owned(), self.deferred(entry.expr()));
                }
                self.paid(at.map(entries))
            }
            Expression::StringTemplate(template) => self.template(&mut template.iter(), at),
            Expression::HeredocTemplate(heredoc) => self.template(&mut heredoc.template.iter(), at),
            Expression::Parenthesis(inner) => self.evaluate(inner.inner()),
            Expression::Variable(name) => {
                self.bound(name.as_str()).ok_or_else(|| unsupported(&format!("“{}”", name.as_str()), at))
            }
            Expression::Conditional(choice) => {
                let is_true = self.evaluate(&choice.cond_expr)?.is_true()?;
                self.evaluate(if is_true { &choice.true_expr } else { &choice.false_expr })
            }
            Expression::FuncCall(call) => self.call(call, at),
            Expression::Traversal(path) => Ok(self.traversal(path, at)?.moved(at)),
            Expression::UnaryOp(operation) => {
                let operand = self.evaluate(&operation.expr)?;
                Ok(match operation.operator.value() {
                    UnaryOperator::Neg => at.number(-operand.number()?),
                    UnaryOperator::Not => at.flag(!operand.is_true()?),
                })
            }
            Expression::BinaryOp(operation) => self.binary(operation, at),
            Expression::ForExpr(each) => self.for_each(each, at),
        })
    }

    fn deferred(&self, code: &Expression) -> Value {
        self.spot(code).deferred(self.evaluate(code))
    }

    /// Counts the work of making a value, or of going through it.
    fn paid(&self, value: Value) -> Result<Value, Stop> {
        self.evaluator.inputs.spend(value.weight, &value.at).map(|()| value)
    }

    fn bound(&self, name: &str) -> Option<Value> {
        self.bound.iter().rfind(|(own, _)| **own == *name).map(|(_, value)| value.clone())
    }

    fn template(&self, elements: &mut dyn Iterator<Item = &Element>, at: &Spot) -> Result<Value, Stop> {
        let mut parts = Vec::new();
        for element in elements {
            parts.push(match element {
                Element::Literal(text) => self.paid(at.text(text.value()))?,
                Element::Interpolation(inner) if inner.strip.strip_start() || inner.strip.strip_end() => {
                    return Err(unsupported("a ~ in a string", at));
                }
                Element::Interpolation(inner) => self.evaluate(&inner.expr)?,
                Element::Directive(_) => return Err(unsupported("a %{ directive in a string", at)),
            });
        }
        // `"${x}"` is x itself, even if that is a list.
        if let [only] = &parts[..] { Ok(only.clone()) } else { self.paid(at.joined(&parts, "")?) }
    }

    fn call(&self, call: &FuncCall, at: &Spot) -> Result<Value, Stop> {
        let name = call.name.name.as_str();
        if call.name.is_namespaced() {
            return Err(unsupported(&format!("a provider's {name}()"), at));
        }
        let mut arguments = Vec::new();
        for code in call.args.iter() {
            let argument = self.paid(self.deferred(code))?;
            // The later ones are not used, so their variables are not noted as used.
            if name == "try" && argument.known().is_ok() && arguments.is_empty() {
                return Ok(argument);
            }
            arguments.push(argument);
        }
        if let Some(last) = arguments.pop_if(|_| call.args.expand_final()) {
            arguments.extend_from_slice(last.items()?);
        }
        self.paid(functions::call(name, &arguments, at)?.moved(at))
    }

    fn traversal(&self, path: &Traversal, at: &Spot) -> Result<Value, Stop> {
        let operators = &path.operators[..];
        let root =
            path.expr.as_variable().map(|root| root.as_str()).filter(|root| self.bound(root).is_none());
        let (Some(root), Some(name)) = (root, operators.first().and_then(attribute_in)) else {
            return self.follow(self.evaluate(&path.expr)?, operators, at);
        };
        if ["each", "count"].contains(&root) {
            return Err(unsupported(&format!("{root}.{name} outside a loop"), at));
        }
        if ["var", "local"].contains(&root)
            || self.evaluator.module.resources.contains_key(&format!("{root}.{name}"))
        {
            let wanted = operators[1..].iter().find_map(attribute_in);
            return self.follow(self.evaluator.named(root, name, wanted, at)?, &operators[1..], at);
        }
        // A data source, a module's output or the workspace is asked for by its whole path.
        let mut whole = root.to_owned();
        for operator in operators {
            whole += &match (attribute_in(operator), self.key(operator, at)?) {
                (Some(name), _) => format!(".{name}"),
                (None, key) => format!("[{}]", key.as_deref().unwrap_or("*")),
            };
        }
        self.evaluator.elsewhere(&whole, at)
    }

    /// `None` for a splat.
    fn key(&self, operator: &TraversalOperator, at: &Spot) -> Result<Option<String>, Stop> {
        self.evaluator.inputs.spend(1, at)?;
        Ok(match operator {
            TraversalOperator::GetAttr(name) => Some(name.as_str().to_owned()),
            TraversalOperator::Index(key) => Some(self.paid(self.evaluate(key)?)?.text()?.to_owned()),
            TraversalOperator::LegacyIndex(position) => Some(position.value().to_string()),
            TraversalOperator::AttrSplat(_) | TraversalOperator::FullSplat(_) => None,
        })
    }

    fn follow(&self, mut value: Value, mut operators: Operators, at: &Spot) -> Result<Value, Stop> {
        while let [operator, rest @ ..] = operators {
            operators = rest;
            if let Some(key) = self.key(operator, at)? {
                value = value.look_up(&key, at)?;
                continue;
            }
            // `[*]` takes the rest of the path to each item, and `.*` takes only the attributes that follow it.
            let is_full = matches!(operator.value(), TraversalOperator::FullSplat(_));
            let taken =
                rest.iter().take_while(|operator| is_full || attribute_in(operator).is_some()).count();
            let items = value.known()?.items().unwrap_or(std::slice::from_ref(&value));
            let inputs = self.evaluator.inputs;
            let each = |item: &Value| {
                at.deferred(inputs.step(at, &|| self.follow(item.clone(), &rest[..taken], at)))
            };
            value = self.paid(at.list(items.iter().map(each).collect()))?;
            operators = &rest[taken..];
        }
        Ok(value)
    }

    fn binary(&self, operation: &BinaryOp, at: &Spot) -> Result<Value, Stop> {
        use BinaryOperator::*;
        let left = self.paid(self.deferred(&operation.lhs_expr))?;
        let operator = *operation.operator.value();
        if let And | Or = operator {
            // One side can settle it, and then the other needs no answer.
            let settling = operator == Or;
            let settles = |side: &Value| side.is_true().is_ok_and(|is_true| is_true == settling);
            if settles(&left) {
                return Ok(left);
            }
            let right = self.deferred(&operation.rhs_expr);
            return if settles(&right) {
                Ok(right)
            } else {
                left.is_true().and(right.is_true()).map(|_| right)
            };
        }
        let right = self.deferred(&operation.rhs_expr);
        if let Eq | NotEq = operator {
            return Ok(at.flag(left.equals(&right)? == (operator == Eq)));
        }
        let left = left.number()?;
        let right = right.number()?;
        Ok(match operator {
            Plus => at.number(left + right),
            Minus => at.number(left - right),
            Mul => at.number(left * right),
            Div => at.number(left / right),
            Mod => at.number(left % right),
            Less => at.flag(left < right),
            LessEq => at.flag(left <= right),
            Greater => at.flag(left > right),
            _ => at.flag(left >= right),
        })
    }

    fn for_each(&self, each: &ForExpr, at: &Spot) -> Result<Value, Stop> {
        let mut items = Vec::new();
        let mut groups = BTreeMap::<String, Vec<Value>>::new();
        for (key, value) in self.pairs(&self.evaluate(&each.intro.collection_expr)?)? {
            let mut scope = self.with(each.intro.value_var.as_str(), value);
            scope.bound.extend(each.intro.key_var.as_ref().map(|name| (name.as_str().into(), key)));
            if let Some(condition) = &each.cond
                && !scope.evaluate(&condition.expr)?.is_true()?
            {
                continue;
            }
            let list = match &each.key_expr {
                Some(key) => groups.entry(self.paid(scope.evaluate(key)?)?.text()?.to_owned()).or_default(),
                None => &mut items,
            };
            list.push(scope.deferred(&each.value_expr));
        }
        let entry = |(key, group): (String, Vec<Value>)| match &group[..] {
            _ if each.grouping => Ok((key, at.list(group))),
            [only] => Ok((key, only.clone())),
            _ => Err(at.stop(TemplateFault::Twice(key))),
        };
        match each.key_expr {
            Some(_) => Ok(at.map(groups.into_iter().map(entry).collect::<Result<_, _>>()?)),
            None => Ok(at.list(items)),
        }
    }
}

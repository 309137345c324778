//! The saved forms of a theory, a rule and a learner. Each holds names, and is checked on loading
//! by the calls that a program would make.

use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::rule::Literal;
use super::{Apt, Error, Rule, Theory};
use crate::Answer;
use crate::saved::Saved;
use crate::taxonomy::{Node, Taxonomy};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTheory {
    variables: Vec<(String, Taxonomy)>,
    relations: Vec<StoredFamily>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFamily {
    from: String,
    to: String,
    tree: Taxonomy,
    /// Each link's relation and its two arguments.
    links: Vec<[String; 3]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRule {
    theory: Theory,
    conditions: Conditions,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Conditions {
    classes: Vec<String>,
    constraints: Vec<Constraint>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
enum Constraint {
    /// A variable, and a class or group.
    Is(String, String),
    Relation(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredApt {
    theory: Theory,
    explanations: Vec<String>,
    // Required, so that a file that has lost its pool is an error.
    #[serde(deserialize_with = "Option::deserialize")]
    pool: Option<Vec<Vec<String>>>,
    max_rules: usize,
    repaired: Vec<Conditions>,
    applied: Vec<Conditions>,
    /// The first is the seed's.
    answers: Vec<(Vec<String>, Answer)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredAptV1 {
    theory: Theory,
    explanations: Vec<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pool: Option<Vec<Vec<String>>>,
    max_rules: usize,
    repaired: Vec<Conditions>,
    answers: Vec<(Vec<String>, Answer)>,
}

impl Saved for StoredTheory {
    const FORMAT: &'static str = "coverset.theory";
}

impl Saved for StoredRule {
    const FORMAT: &'static str = "coverset.rule";
}

impl Saved for StoredApt {
    const FORMAT: &'static str = "coverset.apt";
    const VERSION: u32 = 2;

    fn migrate<'de, D: Deserializer<'de>>(_version: u32, value: D) -> Result<Self, D::Error> {
        let old = StoredAptV1::deserialize(value)?;
        Ok(Self {
            theory: old.theory,
            explanations: old.explanations,
            pool: old.pool,
            max_rules: old.max_rules,
            repaired: old.repaired,
            applied: Vec::new(),
            answers: old.answers,
        })
    }
}

/// Why a well-formed file is refused.
#[derive(Debug, thiserror::Error)]
enum Invalid {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("there are no answers, so there is no seed")]
    NoSeed,
    #[error("answer {0} is for an example that has one already")]
    RepeatedAnswer(usize),
}

macro_rules! saved_as {
    ($($type:ty => $stored:ty;)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$stored>::new(self).save(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$stored>::load(deserializer)?.restore().map_err(D::Error::custom)
            }
        }
    )*};
}

saved_as! {
    Theory => StoredTheory;
    Rule => StoredRule;
    Apt => StoredApt;
}

impl StoredTheory {
    fn new(theory: &Theory) -> Self {
        let taxonomies = theory.taxonomies.iter().map(|t| Taxonomy::clone(t));
        let relations = theory.families.iter().map(|family| {
            let [from, to] = family.variables.map(|v| theory.variables[v].clone());
            let links = theory.named_links(family).map(|l| l.map(String::from));
            StoredFamily {
                from,
                to,
                tree: family.tree.clone(),
                links: links.collect(),
            }
        });
        Self {
            variables: theory.variables.iter().cloned().zip(taxonomies).collect(),
            relations: relations.collect(),
        }
    }

    fn restore(self) -> Result<Theory, Error> {
        let mut theory = Theory::new(self.variables)?;
        for family in self.relations {
            family
                .tree
                .find_all(family.links.iter().map(|link| &link[0]))?;
            theory.add_relations(&family.from, &family.to, family.tree)?;
            for [relation, from, to] in family.links {
                theory.add_link(&relation, &from, &to)?;
            }
        }
        Ok(theory)
    }
}

impl Conditions {
    fn new(rule: &Rule) -> Self {
        let mut conditions = rule.conditions();
        let classes = conditions.by_ref().take(rule.classes.len());
        Self {
            classes: classes.map(|(name, _)| name.into()).collect(),
            constraints: conditions
                .map(|(name, variables)| match variables[..] {
                    [variable] => Constraint::Is(variable.into(), name.into()),
                    _ => Constraint::Relation(name.into()),
                })
                .collect(),
        }
    }

    fn restore(self, theory: Arc<Theory>) -> Result<Rule, Error> {
        theory.check_length(self.classes.len())?;
        let classes = theory.taxonomies.iter().zip(&self.classes);
        let classes = classes.map(|(taxonomy, name)| taxonomy.find(name));
        let constraints = self.constraints.iter().map(|constraint| match constraint {
            Constraint::Is(variable, name) => Literal::unary(&theory, variable, name),
            Constraint::Relation(name) => theory.relation(name).map(Literal::Relation),
        });
        Ok(Rule {
            classes: classes.collect::<Result<_, _>>()?,
            constraints: constraints.collect::<Result<_, _>>()?,
            theory,
        })
    }
}

impl StoredRule {
    fn new(rule: &Rule) -> Self {
        Self {
            theory: rule.theory().clone(),
            conditions: Conditions::new(rule),
        }
    }

    fn restore(self) -> Result<Rule, Error> {
        self.conditions.restore(Arc::new(self.theory))
    }
}

impl StoredApt {
    fn new(apt: &Apt) -> Self {
        let (task, theory) = (apt.engine.task(), apt.theory());
        let values = |example: &[Node]| theory.example(example).values;
        let explanations = task.explanations.iter();
        Self {
            theory: theory.clone(),
            explanations: explanations
                .map(|&r| theory.relation_name(r).into())
                .collect(),
            pool: (task.pool.as_ref()).map(|pool| pool.iter().map(|e| values(e)).collect()),
            max_rules: task.max_rules,
            repaired: task.repaired.iter().map(Conditions::new).collect(),
            applied: task.applied.iter().map(Conditions::new).collect(),
            answers: apt
                .answers()
                .map(|(e, answer)| (e.values, answer))
                .collect(),
        }
    }

    fn restore(self) -> Result<Apt, Invalid> {
        let (seed, _) = self.answers.first().ok_or(Invalid::NoSeed)?;
        let mut apt = Apt::new(self.theory, seed)?;
        apt.set_max_rules(self.max_rules)?;
        if let Some(pool) = self.pool {
            apt.set_pool(pool)?;
        }
        for (index, (example, answer)) in self.answers.into_iter().enumerate() {
            apt.change_answer(example, answer)?;
            if apt.answers().len() == index {
                return Err(Invalid::RepeatedAnswer(index));
            }
        }
        // Not through `add_explanation`: a move may have parted the seed from a link that explained it.
        let task = apt.engine.task_mut();
        for name in self.explanations {
            task.explanations.push(task.theory.relation(&name)?);
        }
        for rule in self.repaired {
            task.repaired.push(rule.restore(task.theory.clone())?);
        }
        for rule in self.applied {
            task.applied.push(rule.restore(task.theory.clone())?);
        }
        task.check_size(&task.theory, &[])?;
        Ok(apt)
    }
}

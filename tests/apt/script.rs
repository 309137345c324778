//! Reads bytes as a theory and a script of answers, reports and edits, and checks every result by
//! brute force. The fuzz target runs this too.

use std::collections::{BTreeMap, BTreeSet};

use coverset::Answer;
use coverset::apt::{Apt, Edit, Error, Example, Repair, Rule, Theory};
use coverset::taxonomy::Taxonomy;

type Values = Vec<String>;

struct Script<'a> {
    bytes: std::slice::Iter<'a, u8>,
    /// Every combination of values.
    all: Vec<Values>,
    /// Those that may be asked about.
    pool: BTreeSet<Values>,
}

pub(crate) fn check(bytes: &[u8]) {
    let mut script = Script {
        bytes: bytes[..bytes.len().min(400)].iter(),
        all: vec![Vec::new()],
        pool: BTreeSet::new(),
    };
    let mut apt = script.learner();
    while script.bytes.len() > 0 {
        script.act(&mut apt);
        script.check_promises(&apt);
    }
    let saved = serde_json::to_string(&apt).unwrap();
    let loaded: Apt = serde_json::from_str(&saved).unwrap();
    assert_eq!(serde_json::to_string(&loaded).unwrap(), saved);
    assert_eq!(loaded.next_question(), apt.next_question());
    assert_eq!(loaded.rules(), apt.rules());
}

fn set(examples: impl IntoIterator<Item = Example>) -> BTreeSet<Values> {
    let mut set = BTreeSet::new();
    for example in examples {
        assert!(set.insert(example.values().to_vec()), "listed twice");
    }
    set
}

impl Script<'_> {
    fn below(&mut self, bound: usize) -> usize {
        usize::from(*self.bytes.next().unwrap_or(&0)) % bound
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    fn example(&mut self) -> Values {
        let index = self.below(256) * 256 + self.below(256);
        self.all[index % self.all.len()].clone()
    }

    fn answer(&mut self) -> Answer {
        self.pick(&[
            Answer::Yes,
            Answer::No,
            Answer::Yes,
            Answer::Skip,
            Answer::Yes,
        ])
    }

    /// A name that may be a class, a value, a group, a relation or nothing.
    fn name(&mut self) -> String {
        format!("n{}", self.below(11))
    }

    fn tree(&mut self, most_nodes: usize) -> Taxonomy {
        let builder = Taxonomy::builder().value("n0");
        let nodes = 1..2 + self.below(most_nodes - 1);
        let add = |builder: coverset::taxonomy::Builder, node| {
            builder.class(format!("n{}", self.below(node)), [format!("n{node}")])
        };
        nodes.fold(builder, add).build().unwrap()
    }

    fn learner(&mut self) -> Apt {
        let variables = &["x", "y", "z"][..=self.below(3)];
        let mut theory = Theory::new(variables.iter().map(|&v| (v, self.tree(8)))).unwrap();
        for variable in variables {
            let taxonomy = theory.taxonomy(variable).unwrap();
            let values = taxonomy.leaves(taxonomy.root()).iter();
            let values = values.map(|&leaf| taxonomy.value(leaf).to_owned());
            let longer = |e: &Values| {
                let longer = values.clone().map(|value| [&e[..], &[value]].concat());
                longer.collect::<Vec<_>>()
            };
            self.all = self.all.iter().flat_map(longer).collect();
        }
        let (from, to) = (self.pick(variables), self.pick(variables));
        theory.add_relations(from, to, self.tree(4)).unwrap();
        for _ in 0..self.below(12) {
            let [relation, from, to] = [3, 5, 5].map(|bound| format!("n{}", self.below(bound)));
            _ = theory.add_link(&relation, &from, &to);
        }
        let seed = self.example();
        let explanations = theory.explanations(&seed).unwrap();
        let mut apt = Apt::new(theory, seed).unwrap();
        for relation in explanations.iter().take(self.below(3)) {
            apt.add_explanation(relation).unwrap();
        }
        apt.set_max_rules(1 + self.below(4)).unwrap();
        self.pool = self.all.iter().cloned().collect();
        if self.below(3) == 0 {
            self.pool = (0..self.below(24)).map(|_| self.example()).collect();
            apt.set_pool(&self.pool).unwrap();
        }
        apt
    }

    fn act(&mut self, apt: &mut Apt) {
        match self.below(12) {
            0 => _ = apt.teach(self.example(), self.answer()),
            1 => apt.change_answer(self.example(), self.answer()).unwrap(),
            2 | 3 => {
                let example = self.example();
                let was_covered = apt.verdict(&example).unwrap().is_positive();
                match apt.report(&example) {
                    Ok(Some(mut repair)) => {
                        assert!(repair.rule().covers(&example).unwrap());
                        assert!(!repair.previous().covers(&example).unwrap());
                        self.inquire(&mut repair);
                    }
                    Ok(None) => assert!(!was_covered),
                    Err(error) => assert!(matches!(error, Error::Contradiction { .. })),
                }
            }
            4 => {
                _ = apt.review_rule(self.below(2), self.pick(&[None, Some("x")]), |_| {
                    self.below(3) == 0
                })
            }
            5 | 6 => {
                let answers: Vec<_> = apt.answers().collect();
                if let Some(mut repair) = apt.reopen_repair() {
                    self.mend(&mut repair, &answers);
                }
            }
            _ => {
                for _ in 0..=self.below(6) {
                    if let Some(question) = apt.next_question() {
                        assert!(self.pool.contains(question.values()));
                        assert!(apt.answers().all(|(answered, _)| answered != question));
                        apt.teach(&question, self.answer()).unwrap();
                    }
                }
            }
        }
    }

    fn edit(&mut self) -> Edit {
        let [x, y] = [0; 2].map(|_| self.pick(&["x", "y", "z"]));
        let [name, a, b] = [0; 3].map(|_| self.name());
        match self.below(7) {
            0 => Edit::cluster(x, &name, [a, b]),
            1 => Edit::set_aside(x, &name, [a, b]),
            2 => Edit::move_under(x, &name, [a]),
            3 => Edit::link(&name, x, y, [(a, b)]),
            4 => Edit::rename(&self.name(), &name, [(a, b)]),
            5 => Edit::require_class(x, &name),
            _ => Edit::require_relation(&name),
        }
    }

    fn mend(&mut self, repair: &mut Repair, answers: &[(Example, Answer)]) {
        let before = repair.rule().clone();
        let added = &self.covered(&before) - &self.covered(repair.previous());
        assert_eq!(set(repair.examples()), added);

        let mut edits = repair.proposals();
        for edit in &edits {
            let preview = repair.preview(edit).unwrap();
            let wrong = preview
                .negatives_covered
                .iter()
                .chain(&preview.positives_lost);
            let mut wrong = wrong.filter(|e| !repair.previous().covers(*e).unwrap());
            assert_eq!(wrong.next(), None, "{edit}");
        }
        edits.extend([self.edit(), self.edit()]);
        let edit = self.pick(&edits);
        let Ok(preview) = repair.apply(&edit) else {
            return assert_eq!(repair.rule(), &before);
        };
        let answered = |wanted, keep: &dyn Fn(&Example) -> bool| {
            let matching = answers
                .iter()
                .filter(|(e, answer)| *answer == wanted && keep(e));
            set(matching.map(|(example, _)| example.clone()))
        };
        let covers = |example: &Example| preview.rule.covers(example).unwrap();
        let is_lost = |example: &Example| before.covers(example).unwrap() && !covers(example);
        assert_eq!(
            set(preview.negatives_covered.clone()),
            answered(Answer::No, &covers)
        );
        assert_eq!(
            set(preview.positives_lost.clone()),
            answered(Answer::Yes, &is_lost)
        );

        assert!(matches!(edit, Edit::Move { .. }) || preview.effects.is_empty());
        for effect in &preview.effects {
            let mut saved = serde_json::to_value(&effect.rule).unwrap();
            saved["value"]["theory"] = serde_json::to_value(preview.rule.theory()).unwrap();
            let after = self.covered(&serde_json::from_value(saved).unwrap());
            let before = self.covered(&effect.rule);
            assert_eq!(set(effect.gained.iter()), &after - &before);
            assert_eq!(set(effect.lost.iter()), &before - &after);
        }
        if let Some(question) = repair.next_question() {
            repair.teach(&question, self.answer()).unwrap();
        }
    }

    /// Answers a few of the questions that follow a report, which may move the blame.
    fn inquire(&mut self, repair: &mut Repair) {
        let mut negatives = Vec::new();
        for _ in 0..self.below(4) {
            let Some(question) = repair.next_question() else {
                break;
            };
            assert!(self.pool.contains(question.values()));
            let answer = self.answer();
            repair.teach(&question, answer).unwrap();
            negatives.extend((answer == Answer::No).then_some(question));
            assert!(
                negatives
                    .iter()
                    .all(|e| !repair.previous().covers(e).unwrap())
            );
        }
    }

    fn covered(&self, rule: &Rule) -> BTreeSet<Values> {
        let covered = self.pool.iter().filter(|e| rule.covers(*e).unwrap());
        covered.cloned().collect()
    }

    fn check_promises(&self, apt: &Apt) {
        let (rules, is_final) = (apt.rules(), apt.next_question().is_none());
        let answers: BTreeMap<_, _> = apt.answers().collect();
        for (example, answer) in &answers {
            let covered = rules.iter().any(|rule| rule.covers(example).unwrap());
            match answer {
                Answer::Yes => assert!(covered || !is_final),
                Answer::No => assert!(!covered),
                Answer::Skip => {}
            }
        }
        if let Some((lower, upper)) = apt.bounds() {
            assert_eq!(Some(&lower), rules.last());
            assert!(self.covered(&lower).is_subset(&self.covered(&upper)));
            let covered = self.all.iter().filter(|e| lower.covers(*e).unwrap());
            let examples = lower.examples().unwrap();
            assert_eq!(examples.len(), covered.clone().count() as u128);
            assert_eq!(set(examples.iter()), covered.cloned().collect());
        }
        // A search that was kept up answer by answer must be where a replay ends.
        let mut replayed = apt.clone();
        if let Some((example, &answer)) = answers.first_key_value() {
            replayed.change_answer(example, answer).unwrap();
        }
        assert_eq!(replayed.next_question(), apt.next_question());
        assert_eq!(replayed.rules(), rules);
    }
}

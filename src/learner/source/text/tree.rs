//! Rows as paths in a tree: whole names, directories, and the files directly in each.

use hashbrown::HashMap;
use memchr::{memchr_iter, memrchr};

use super::cut::{HEAD_BYTES, Style};
use super::form::{self, Form};
use crate::learner::inference::terms::Row;
use crate::learner::source::offers::{Offer, Offers};
use crate::learner::weights::{Feature, Features, ln};
use crate::learner::words::words;

#[derive(Default)]
struct Directory<'t> {
    /// With its last slash. That of the root is empty.
    path: &'t [u8],
    parent: usize,
    below: Vec<Row>,
    files: Vec<Row>,
    entries: usize,
    /// Of this directory and those above it: the logarithm of the product of their entries, how
    /// many have several, and whether one is hidden.
    crowd: f32,
    depth: usize,
    is_hidden: bool,
}

/// Parents come before their children. If few rows look like paths, there is only the root.
pub(super) struct Tree<'t> {
    directories: Vec<Directory<'t>>,
    places: HashMap<&'t [u8], usize>,
}

impl<'t> Tree<'t> {
    pub(super) fn new(rows: &[&'t [u8]]) -> Self {
        let is_path = |text: &[u8]| text.contains(&b'/') && Style::of(text) == Style::Name;
        let is_of_paths = 8 * rows.iter().filter(|text| is_path(text)).count() > rows.len();
        let (mut directories, mut places) = (vec![Directory::default()], HashMap::new());
        places.insert(&b""[..], 0);
        for (row, text) in (0..).zip(rows) {
            let mut parent = 0;
            for slash in memchr_iter(b'/', text).take_while(|&at| is_of_paths && at < HEAD_BYTES) {
                let path = &text[..=slash];
                parent = *places.entry(path).or_insert_with(|| {
                    directories[parent].entries += 1;
                    directories.push(Directory {
                        path,
                        parent,
                        ..Directory::default()
                    });
                    directories.len() - 1
                });
                directories[parent].below.push(row);
            }
            directories[parent].entries += 1;
            if !text[directories[parent].path.len()..].contains(&b'/') {
                directories[parent].files.push(row);
            }
        }
        for place in 0..directories.len() {
            let &Directory {
                crowd,
                depth,
                is_hidden,
                path: above,
                ..
            } = &directories[directories[place].parent];
            let own = &mut directories[place];
            own.crowd = crowd + ln(own.entries);
            own.depth = depth + usize::from(own.entries > 1);
            own.is_hidden = is_hidden || depth > 0 && own.path[above.len()..].starts_with(b".");
        }
        Self {
            directories,
            places,
        }
    }

    pub(super) fn is_of_paths(&self) -> bool {
        self.directories.len() > 1
    }

    /// Adds the features of lying directly in the directory at `path`, and says if that is the top.
    pub(super) fn locate(&self, path: &[u8], features: &mut Features) -> bool {
        let Some(directory) = self.places.get(path).map(|&place| &self.directories[place]) else {
            features.set(Feature::Depth, memchr_iter(b'/', path).count() as f32);
            return false;
        };
        features.set(Feature::Crowd, directory.crowd - self.directories[0].crowd);
        features.set(
            Feature::Depth,
            directory.depth.saturating_sub(1).min(6) as f32,
        );
        features.flag(Feature::InHidden, directory.is_hidden);
        directory.depth <= 1 && self.is_of_paths()
    }

    /// Each row by its whole text, so that any answers can be explained.
    pub(super) fn offer_names(&self, rows: &[&[u8]], offers: &mut Offers<'_, Form>) {
        let (mut namesakes, mut extensions) =
            (HashMap::<_, usize>::new(), HashMap::<_, usize>::new());
        for [_, name, stem] in rows.iter().map(|text| parts(text)) {
            *namesakes.entry(name).or_default() += 1;
            *extensions.entry(&name[stem.len()..]).or_default() += 1;
        }
        for (row, text) in (0..).zip(rows) {
            let [directory, name, stem] = parts(text);
            let is_name = Style::of(text) == Style::Name
                || self.places.contains_key(directory) && self.is_of_paths();
            let kind = if is_name {
                Feature::Name
            } else {
                Feature::Sentence
            };
            let mut features = Features::of(kind, 1, rows.len());

            if is_name {
                let is_top = self.locate(directory, &mut features);
                features.flag(Feature::Top, is_top);
                features.flag(Feature::TopFile, is_top);
                let directory = self
                    .places
                    .get(directory)
                    .map(|&place| &self.directories[place]);
                if let Some(directory) = directory.filter(|_| self.is_of_paths() && !is_top) {
                    features.flag(Feature::FileInHidden, directory.is_hidden);
                    features.set(Feature::FileCrowd, ln(directory.entries));
                    features.alternative = directory.is_hidden.then_some(Feature::OrFileInHidden);
                }
                if is_top {
                    features.alternative = Some(Feature::OrTopFile);
                }
                features.set(Feature::Namesakes, ln(namesakes[name]));
                features.set(Feature::SameExtension, ln(extensions[&name[stem.len()..]]));
                features.flag(Feature::Hidden, name.starts_with(b"."));
                features.flag(
                    Feature::Capitals,
                    stem.len() > 2 && stem[..3].iter().all(u8::is_ascii_uppercase),
                );
                features.set(Feature::NameWords, ln(words(name).take(64).count()));
            } else {
                features.flag(Feature::Digits, text.iter().any(u8::is_ascii_digit));
            }
            let ties = form::ties(
                kind,
                is_name.then_some(directory),
                &stem[..stem.len().min(HEAD_BYTES)],
            );
            offers.add(
                &[row],
                Offer {
                    form: Form::Name(row),
                    features,
                    ties,
                    blemishes: 0,
                },
            );
        }
    }

    pub(super) fn offer_directories(&self, rows: &[&[u8]], offers: &mut Offers<'_, Form>) {
        let name = |directory: &Directory<'t>| {
            &directory.path[self.directories[directory.parent].path.len()..]
        };
        let mut namesakes = HashMap::<_, usize>::new();
        self.directories
            .iter()
            .for_each(|own| *namesakes.entry(name(own)).or_default() += 1);
        for directory in self.directories.iter().filter(|_| self.is_of_paths()) {
            let (path, parent) = (directory.path, self.directories[directory.parent].path);
            let name = name(directory);
            let mut offer = |kind, members: &[Row], form| {
                let mut features = Features::of(kind, members.len(), rows.len());
                let is_top = self.locate(parent, &mut features);
                features.flag(Feature::Top, is_top);
                features.flag(Feature::Hidden, name.starts_with(b"."));
                if kind == Feature::Directory {
                    features.set(Feature::DirectorySize, ln(members.len()));
                    features.flag(
                        Feature::OnlyChild,
                        self.directories[directory.parent].entries == 1,
                    );
                    features.set(Feature::DirectoryNamesakes, ln(namesakes[name]));
                    features.alternative = is_top.then_some(Feature::OrTopDirectory);
                }
                let place = if kind == Feature::Directory {
                    parent
                } else {
                    path
                };
                let ties = form::ties(kind, Some(place), name);
                offers.add(
                    members,
                    Offer {
                        form,
                        features,
                        ties,
                        blemishes: 0,
                    },
                );
            };
            if let [row, ..] = *directory.below {
                offer(
                    Feature::Directory,
                    &directory.below,
                    Form::Directory(row, path.len()),
                );
            }
            if directory.files.len() < 2 || directory.files.len() == directory.below.len() {
                continue;
            }
            offer(
                Feature::Children,
                &directory.files,
                Form::Children(directory.files[0], path.len(), 0),
            );
            let extension = |row: &Row| {
                let name = &rows[*row as usize][path.len()..];
                memrchr(b'.', name).map(|dot| &name[dot..])
            };
            let mut files = directory.files.clone();
            files.sort_by_key(extension);
            for same in files.chunk_by(|a, b| extension(a) == extension(b)) {
                if let Some(ending) =
                    extension(&same[0]).filter(|_| same.len() > 1 && same.len() < files.len())
                {
                    offer(
                        Feature::ChildrenByExtension,
                        same,
                        Form::Children(same[0], path.len(), ending.len()),
                    );
                }
            }
        }
    }
}

/// A path's directory, its file name, and that name less its extension.
fn parts(path: &[u8]) -> [&[u8]; 3] {
    let (directory, name) = path.split_at(memrchr(b'/', path).map_or(0, |slash| slash + 1));
    let dot = memrchr(b'.', name).filter(|&dot| dot > 0);
    [directory, name, &name[..dot.unwrap_or(name.len())]]
}

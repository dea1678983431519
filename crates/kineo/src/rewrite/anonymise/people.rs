//! Who is to be hidden, and the pseudonym of each.

use std::collections::{HashMap, HashSet};

use super::NameFilter;
use crate::Label;
use crate::notes::{LEAST_NUMERIC_ACCOUNT, NEVER_SHOWN, Notes};

/// A numeric account is replaced by this plus the person's number, which no counter reaches and an `f64` holds.
const NUMERIC_PSEUDONYMS: u64 = 9_000_000_000_000_000;

fn account_pseudonym(number: u64) -> String {
    format!("account-{number}")
}

fn name_pseudonym(number: u64) -> String {
    format!("Player {number}")
}

/// Whom to anonymise.
#[derive(Debug, Clone, Default, PartialEq)]
pub(in crate::rewrite) struct Targets {
    pub(in crate::rewrite) everyone: bool,
    pub(in crate::rewrite) accounts: Vec<Target>,
    /// For a filtered clip, the notes that it keeps. Everyone who is not in them is hidden too.
    pub(in crate::rewrite) spared: Option<Notes>,
}

/// An account to anonymise.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::rewrite) struct Target {
    pub(in crate::rewrite) account: String,
    /// A name of the account that the replay may not know.
    pub(in crate::rewrite) name: Option<String>,
}

/// One mention of someone: in a label, as a participant, or as a target.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mention<'a> {
    pub(super) account: Option<&'a str>,
    pub(super) name: Option<&'a str>,
    /// The entity and its label, if that is where this comes from.
    pub(super) label: Option<(u64, &'a Label)>,
}

/// Returns every label that a replay has had, with the account that it belongs to. The last labels come first, by id.
///
/// A label without an account belongs to one if that account has the same name on the same id, if it was replaced by
/// that account's label before it ever showed, or if its name is the account of a participant.
pub(super) fn labelled<'a>(notes: &'a Notes, superseded: &'a [(u64, Label)]) -> Vec<Mention<'a>> {
    let last = notes.labels.iter().map(|(&id, label)| (id, label));
    let earlier = notes.earlier_labels().map(|(id, earlier)| (id, &earlier.label));
    let labels: Vec<_> = last.chain(earlier).chain(superseded.iter().map(|(id, label)| (*id, label))).collect();

    let mut owners = HashMap::new();
    for (id, label) in &labels {
        if let Some(account) = &label.account {
            owners.entry((*id, label.name.as_str())).or_insert(account.as_str());
        }
    }
    add_owners_of_unshown(notes, &mut owners);
    let participants: HashSet<_> = notes.metadata.participants().iter().map(String::as_str).collect();

    let mention = |(id, label): (u64, &'a Label)| {
        let name = label.name.as_str();
        let inherited = || owners.get(&(id, name)).or_else(|| participants.get(name)).copied();
        Mention { account: label.account.as_deref().or_else(inherited), name: Some(name), label: Some((id, label)) }
    };
    labels.into_iter().map(mention).collect()
}

fn add_owners_of_unshown<'a>(notes: &'a Notes, owners: &mut HashMap<(u64, &'a str), &'a str>) {
    for (&id, list) in notes.earlier.iter() {
        let mut successor = notes.labels.get(&id).and_then(|label| label.account.as_deref());
        for (position, earlier) in list.iter().enumerate().rev() {
            let start = position.checked_sub(1).map_or(NEVER_SHOWN, |before| list[before].until);
            let inherited = successor.filter(|_| earlier.until == start);
            successor = earlier.label.account.as_deref().or(inherited);
            if let Some(account) = successor {
                owners.entry((id, &earlier.label.name)).or_insert(account);
            }
        }
    }
}

/// Assigns numbers in the order of first mention, so that they say nothing of the names.
struct Numbering<'a> {
    /// Names and accounts that a pseudonym must not repeat, such as those of an earlier erasure.
    taken: HashSet<&'a str>,
    last: u64,
    accounts: HashMap<&'a str, u64>,
    names: HashMap<(Option<&'a str>, &'a str), u64>,
    /// The first number of each name, and whether an account has it.
    first_of_name: HashMap<&'a str, (u64, bool)>,
}

impl<'a> Numbering<'a> {
    fn next(&mut self) -> u64 {
        loop {
            self.last += 1;
            let pseudonyms = [account_pseudonym(self.last), name_pseudonym(self.last)];
            if pseudonyms.iter().all(|pseudonym| !self.taken.contains(pseudonym.as_str())) {
                return self.last;
            }
        }
    }

    /// Namesakes with different accounts get different numbers. One without an account is taken for the first of them.
    fn of_name(&mut self, account: Option<&'a str>, name: &'a str) -> u64 {
        if let Some(&number) = self.names.get(&(account, name)) {
            return number;
        }
        let number = match self.first_of_name.get_mut(name) {
            Some((number, is_claimed)) if account.is_none() || !*is_claimed => {
                *is_claimed |= account.is_some();
                *number
            }
            _ => self.next(),
        };
        self.first_of_name.entry(name).or_insert((number, account.is_some()));
        self.names.insert((account, name), number);
        number
    }

    fn of_account(&mut self, account: &'a str, number_of_name: Option<u64>) -> u64 {
        if let Some(&number) = self.accounts.get(account) {
            return number;
        }
        let number = number_of_name.unwrap_or_else(|| self.next());
        self.accounts.insert(account, number);
        number
    }
}

/// The pseudonyms of those who are hidden.
#[derive(Default)]
pub(super) struct People<'a> {
    /// Their names and accounts, for free text.
    pub(super) filter: NameFilter,
    accounts: HashMap<&'a str, String>,
    numbers: HashMap<u64, u64>,
    /// By the entity, and the name and account in its label.
    labels: HashMap<(u64, &'a str, Option<&'a str>), Label>,
    /// Hidden accounts of which no name is known.
    pub(super) nameless: Vec<&'a str>,
    /// Whether some are hidden because a filtered clip leaves them out.
    pub(super) are_left_out: bool,
}

impl<'a> People<'a> {
    pub(super) fn new(notes: &'a Notes, superseded: &'a [(u64, Label)], targets: &'a Targets) -> Self {
        let unlabelled = |account, name| Mention { account: Some(account), name, label: None };
        let mut mentions = labelled(notes, superseded);
        mentions.extend(notes.metadata.participants().iter().map(|account| unlabelled(account, None)));
        mentions.extend(targets.accounts.iter().map(|target| unlabelled(&target.account, target.name.as_deref())));

        let wanted: HashSet<_> = targets.accounts.iter().map(|target| target.account.as_str()).collect();
        let is_target =
            |mention: &Mention<'_>| targets.everyone || mention.account.is_some_and(|account| wanted.contains(account));
        let words = |mention: &Mention<'a>| mention.account.into_iter().chain(mention.name);

        // Someone who is left out may share a name with someone who is kept, and that name must stay.
        let spared: Option<HashSet<_>> =
            targets.spared.as_ref().map(|notes| labelled(notes, &[]).iter().flat_map(words).collect());
        let mut left_out = Vec::new();
        if let Some(spared) = &spared {
            for mention in mentions.iter().filter(|mention| !is_target(mention)) {
                let unspared = |word: Option<&'a str>| word.filter(|word| !spared.contains(word));
                left_out.push(Mention {
                    account: unspared(mention.account),
                    name: unspared(mention.name),
                    label: None,
                });
            }
        }

        let mut numbering = Numbering {
            taken: mentions.iter().filter(|_| !targets.everyone).flat_map(words).collect(),
            last: 0,
            accounts: HashMap::new(),
            names: HashMap::new(),
            first_of_name: HashMap::new(),
        };
        let mut people = People { are_left_out: spared.is_some(), ..People::default() };
        for mention in &mentions {
            if is_target(mention) {
                people.hide(mention, &mut numbering);
            } else if spared.is_none() || mention.account.is_some() {
                // In a filtered clip, a label such as "Ada's jeep" must not shelter the name in it.
                for word in words(mention) {
                    people.filter.keep(word);
                }
            }
        }
        for mention in &left_out {
            people.hide(mention, &mut numbering);
        }

        // An account is listed once, and only if it has no name.
        let mut seen: HashSet<_> = numbering.names.keys().filter_map(|(account, _)| *account).collect();
        let hidden = mentions.iter().filter(|mention| is_target(mention)).filter_map(|mention| mention.account);
        for account in hidden.filter(|account| !account.is_empty()) {
            let is_new = seen.insert(account);
            if is_new {
                people.nameless.push(account);
            }
        }
        people
    }

    fn hide(&mut self, mention: &Mention<'a>, numbering: &mut Numbering<'a>) {
        let name = mention.name.filter(|name| !name.is_empty());
        let number_of_name = name.map(|name| numbering.of_name(mention.account, name));
        if let Some(account) = mention.account.filter(|account| !account.is_empty()) {
            self.hide_account(account, numbering.of_account(account, number_of_name));
        }
        let pseudonym = number_of_name.map(name_pseudonym).unwrap_or_default();
        if let Some(name) = name {
            self.filter.hide(name, &pseudonym);
        }
        if let Some((id, label)) = mention.label {
            let account = label.account.as_deref();
            let new = Label::new(&pseudonym, account.map(|account| self.account(account)));
            self.labels.insert((id, &label.name, account), new);
        }
    }

    fn hide_account(&mut self, account: &'a str, number: u64) {
        let pseudonym = account_pseudonym(number);
        self.filter.hide(account, &pseudonym);
        self.accounts.insert(account, pseudonym);
        if let Some(numeric) = account.parse().ok().filter(|&numeric| numeric >= LEAST_NUMERIC_ACCOUNT) {
            self.numbers.entry(numeric).or_insert(NUMERIC_PSEUDONYMS + number);
        }
    }

    pub(super) fn account<'b>(&'b self, account: &'b str) -> &'b str {
        self.accounts.get(account).map_or(account, String::as_str)
    }

    /// Returns the number that stands for these digits, if they are a hidden account.
    pub(super) fn numeric_account(&self, digits: &str) -> Option<u64> {
        self.numbers.get(&digits.parse().ok()?).copied()
    }

    /// Returns an id or an int unchanged, or its pseudonym if it is a hidden account.
    pub(super) fn number(&self, number: u64) -> u64 {
        self.numbers.get(&number).copied().unwrap_or(number)
    }

    /// Returns what an entity's label becomes, if it is a hidden person's.
    pub(super) fn label<'b>(&'b self, id: u64, label: &'b Label) -> Option<&'b Label> {
        self.labels.get(&(id, label.name.as_str(), label.account.as_deref()))
    }
}

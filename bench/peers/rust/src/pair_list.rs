//! Events for peers that only list overlapping pairs: the list is sorted and merged with the last frame's.

use interface::Event;

#[derive(Default)]
pub struct PairList {
    now: Vec<u64>,
    before: Vec<u64>,
    events: Vec<Event>,
}

impl PairList {
    pub fn add(&mut self, a: u32, b: u32) {
        self.now.push(u64::from(a.min(b)) << 32 | u64::from(a.max(b)));
    }

    pub fn changes(&mut self, respawned: &[u32]) -> &[Event] {
        let bodies = |key: u64| [(key >> 32) as u32, key as u32];
        if !respawned.is_empty() {
            self.before.retain(|&key| bodies(key).iter().all(|body| respawned.binary_search(body).is_err()));
        }
        self.now.sort_unstable();
        self.events.clear();
        let mut before = self.before.iter().copied().peekable();
        for &key in &self.now {
            while let Some(old) = before.next_if(|&old| old < key) {
                self.events.push(Event { bodies: bodies(old), entered: false });
            }
            if before.next_if_eq(&key).is_none() {
                self.events.push(Event { bodies: bodies(key), entered: true });
            }
        }
        self.events.extend(before.map(|old| Event { bodies: bodies(old), entered: false }));
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
        &self.events
    }
}

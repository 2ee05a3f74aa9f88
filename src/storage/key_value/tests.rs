use std::sync::atomic::{AtomicU64, Ordering};

use super::lease::LEASE_MS;
use super::*;
use crate::replay::{Destination, LiveRecording, Recorder, Replay};
use crate::sim::{Input, Setup};

const MOST_VALUE_BYTES: usize = 4000;

#[derive(Default)]
struct Store {
    values: Mutex<BTreeMap<String, String>>,
    now_ms: AtomicU64,
}

impl KeyValueStore for Store {
    fn get(&self, key: &str) -> Option<String> {
        self.values.lock().unwrap().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> io::Result<()> {
        if value.len() > MOST_VALUE_BYTES {
            return Err(ErrorKind::StorageFull.into());
        }
        self.values.lock().unwrap().insert(key.to_owned(), value.to_owned());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.values.lock().unwrap().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.values.lock().unwrap().keys().cloned().collect()
    }

    fn now_ms(&self) -> u64 {
        self.now_ms.load(Ordering::Relaxed)
    }
}

fn two_tabs() -> (Arc<Store>, [Arc<KeyValueStorage>; 2]) {
    let store = Arc::new(Store::default());
    (store.clone(), [1, 2].map(|tab| Arc::new(KeyValueStorage::new(store.clone(), tab))))
}

#[test]
fn a_file_is_appended_to_listed_and_removed_and_a_full_store_leaves_it_whole() {
    let (store, [tab, other]) = two_tabs();
    let path = Path::new("home/runs/a");
    let mut file = tab.write(path, b"one", Overwrite::Never).unwrap();
    assert_eq!(file.write_all(&[0; MOST_VALUE_BYTES]).unwrap_err().kind(), ErrorKind::StorageFull);
    file.write_all(b" two").unwrap();
    assert_eq!(other.read(path, 99).unwrap(), b"one two");
    assert_eq!(other.list(Path::new("home/runs")).unwrap()[0].path, path);
    assert!(other.list(Path::new("home")).unwrap().is_empty() && other.remove(path).is_err());
    drop(file);
    other.remove(path).unwrap();
    assert_eq!(store.keys(), [""; 0]);
}

#[test]
fn a_hold_lasts_for_as_long_as_it_is_renewed() {
    let (store, [tab, other]) = two_tabs();
    let path = Path::new("run");
    let _hold = tab.hold(path).unwrap();
    store.now_ms.store(LEASE_MS - 1, Ordering::Relaxed);
    tab.renew_holds();
    store.now_ms.store(LEASE_MS, Ordering::Relaxed);
    assert!(tab.hold(path).is_err() && other.hold(path).is_err());
    store.now_ms.store(2 * LEASE_MS, Ordering::Relaxed);
    assert!(other.hold(path).is_ok());
}

#[test]
fn a_tab_that_slept_while_another_took_its_run_goes_on_in_a_new_file() {
    let (store, [tab, other]) = two_tabs();
    let recorder = Recorder::new(&Setup { droids: Some(0), ..Setup::new("1") }, "").unwrap();
    let destination = Destination::Folder { folder: "runs".into(), stem: "run".to_owned() };
    let mut recording = LiveRecording::new(recorder, tab, destination);
    recording.flush().unwrap();

    store.now_ms.store(LEASE_MS, Ordering::Relaxed);
    drop(other.write(Path::new("runs/run.stow"), b"played on", Overwrite::Allowed).unwrap());
    recording.recorder.step(&[Input::default()]);
    recording.flush().unwrap();

    assert_eq!(other.read(Path::new("runs/run.stow"), 99).unwrap(), b"played on");
    assert_eq!(Replay::read_from(&*other, Path::new("runs/run-2.stow")).unwrap().ticks(), 1);
}

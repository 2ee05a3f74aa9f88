//! `localStorage`, which is the one store that a tab can write before its next tick.

use std::io::{self, ErrorKind};

use wasm_bindgen::JsCast;
use web_sys::DomException;

use super::dom;
use crate::storage::KeyValueStore;

pub struct LocalStorage;

/// `None` where the browser refuses it, as in a sandboxed frame.
fn storage() -> Option<web_sys::Storage> {
    dom::window().local_storage().ok()?
}

impl KeyValueStore for LocalStorage {
    fn get(&self, key: &str) -> Option<String> {
        storage()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> io::Result<()> {
        storage().ok_or(ErrorKind::PermissionDenied)?.set_item(key, value).map_err(|error| {
            let is_full =
                error.dyn_ref::<DomException>().is_some_and(|error| error.name() == "QuotaExceededError");
            if is_full { ErrorKind::StorageFull } else { ErrorKind::PermissionDenied }.into()
        })
    }

    fn remove(&self, key: &str) {
        if let Some(storage) = storage() {
            _ = storage.remove_item(key);
        }
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = storage() else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|place| storage.key(place).ok()?).collect()
    }

    fn now_ms(&self) -> u64 {
        js_sys::Date::now() as u64
    }
}

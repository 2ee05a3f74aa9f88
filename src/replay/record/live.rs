//! A recording that is kept in a file while it is played, so that a kill loses next to nothing.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::audit::{Audit, AuditFailure};
use super::recorder::Recorder;
use crate::jobs::Runner;
use crate::replay::forms::binary::Encoder;
use crate::replay::model::Replay;
use crate::storage::{Hold, OpenFile, Overwrite, Storage, is_held_elsewhere};

/// Where a recording goes.
pub enum Destination {
    File(Hold, Overwrite),
    /// The first free name of `stem.stow`, `stem-2.stow` and so on. The folder is made if need be.
    Folder {
        folder: PathBuf,
        stem: String,
    },
}

impl Destination {
    fn beside(file: &Path) -> Self {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self::Folder { folder: file.parent().unwrap_or(file).to_owned(), stem }
    }
}

/// It holds its file against other games until it is closed. Dropping it closes the file, even during a panic.
pub struct LiveRecording {
    pub recorder: Recorder,
    storage: Arc<dyn Storage>,
    destination: Destination,
    /// The file, once it has been made.
    path: Option<PathBuf>,
    /// `None` after a failed write: the next flush then writes the whole file again from memory.
    tail: Option<(OpenFile, Encoder)>,
    closed: bool,
    audit: Option<Audit>,
}

impl LiveRecording {
    /// Nothing is written until the first flush.
    pub fn new(recorder: Recorder, storage: Arc<dyn Storage>, destination: Destination) -> Self {
        Self { recorder, storage, destination, path: None, tail: None, closed: false, audit: None }
    }

    /// Also plays back whatever it writes, for [`Self::poll_audit`] to report on.
    pub fn audited(mut self, runner: Arc<dyn Runner>) -> Self {
        self.audit = Some(Audit::new(runner, self.recorder.replayed.take()));
        self
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The file or the folder that the recording is meant for.
    pub fn place(&self) -> &Path {
        match &self.destination {
            Destination::File(hold, _) => hold.path(),
            Destination::Folder { folder, .. } => folder,
        }
    }

    /// Call it in each frame. It gives the file's first fault once, a little after the flush that wrote it.
    pub fn poll_audit(&mut self) -> Option<AuditFailure> {
        self.audit.as_mut()?.poll()
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Appends the ticks played since the last flush. After an error nothing is lost, and it can be tried again.
    pub fn flush(&mut self) -> io::Result<()> {
        self.recorder.pack_minutes();
        if let Some((mut file, mut encoder)) = self.tail.take() {
            let bytes = encoder.catch_up(self.recorder.unfinished());
            match file.write_all(&bytes) {
                Err(error) if is_held_elsewhere(&error) => return self.flush(),
                written => written?,
            }
            if let Some(audit) = &mut self.audit {
                audit.append(&bytes);
            }
            self.tail = Some((file, encoder));
        } else if !self.closed {
            let mut encoder = Encoder::after(&self.recorder.minutes, self.recorder.unfinished());
            let bytes = encoder.catch_up(self.recorder.unfinished());
            self.tail = Some((self.write(&bytes)?, encoder));
            if let Some(audit) = &mut self.audit {
                audit.replace(&bytes);
            }
        }
        Ok(())
    }

    /// Replaces the file with the finished, compact replay. After an error it can be tried again.
    pub fn close(&mut self) -> io::Result<()> {
        if !self.closed {
            // If there is no room for a second copy, the first should at least hold every tick.
            let _ = self.flush();
            self.tail = None;
            self.write(&self.recorder.to_bytes())?;
            self.closed = true;
            if let Destination::File(hold, _) = &mut self.destination {
                hold.release();
            }
        }
        Ok(())
    }

    /// Gives up on the present destination for another.
    pub fn divert(&mut self, destination: Destination) {
        self.destination = destination;
        self.path = None;
        self.tail = None;
    }

    pub fn replay(&self) -> Replay {
        self.recorder.replay()
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<OpenFile> {
        let file = match &mut self.destination {
            Destination::File(hold, overwrite) => {
                match self.storage.write_held(hold, bytes, *overwrite) {
                    // A tab that slept has lost its hold, and another has played on in that file.
                    Err(error) if is_held_elsewhere(&error) => {
                        self.destination = Destination::beside(hold.path());
                        return self.write(bytes);
                    }
                    Err(error) => return Err(error),
                    Ok(file) => {
                        *overwrite = Overwrite::Allowed;
                        file
                    }
                }
            }
            Destination::Folder { folder, stem } => {
                let (hold, file) = self.storage.write_and_hold_a_free_name(folder, stem, "stow", bytes)?;
                self.destination = Destination::File(hold, Overwrite::Allowed);
                file
            }
        };
        self.path = Some(self.place().to_owned());
        Ok(file)
    }
}

impl Drop for LiveRecording {
    fn drop(&mut self) {
        if self.path.is_some() {
            // Whoever could report an error has already had the chance to call `close`.
            let _ = self.close();
        }
    }
}

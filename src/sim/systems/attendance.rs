//! Players leave the world and come back to it: by departing and returning, or by falling and being rebooted.

use crate::rules::TICKS_PER_SECOND;
use crate::sim::parts::Pilot;
use crate::sim::scene::Scene;
use crate::sim::space::Figure;
use crate::sim::{Body, Command, Happening, Id, Item, Refusal, SeatState, Usable, Verdict};

impl Scene<'_> {
    /// Obeys `Return`, and then `Depart`, so that one who leaves in this tick can still be come back to.
    pub(super) fn take_attendance(&mut self) {
        let inputs = self.inputs;
        let giving = |command| Id::seats().filter(move |id| inputs.0[id.0 as usize].command == Some(command));
        giving(Command::Return).for_each(|id| self.readmit(id));
        giving(Command::Depart).for_each(|id| self.dismiss(id));
    }

    /// The last player stays, so a run that everyone leaves is suspended and not lost.
    fn dismiss(&mut self, id: Id) {
        let is_here = |id| self.things.seat_state(id).is_some_and(|state| state != SeatState::Departed);
        if !is_here(id) || !Id::seats().any(|other| other != id && is_here(other)) {
            return;
        }
        let me = Figure::droid(id, self.things.get(id), self.things.get(id));
        self.end_duel(me, Verdict::Broken);
        self.withdraw(id);
        let (_, rig, pilot) = self.things.player(id);
        (rig.is_departed, pilot.lock, pilot.ping) = (true, None, None);
        self.tell(me, Happening::Departed);
    }

    /// One who had fallen comes back fallen.
    fn readmit(&mut self, id: Id) {
        let mate = self.space.crowd.players().next().copied();
        let Some(mate) = mate.filter(|_| self.things.seat_state(id) == Some(SeatState::Departed)) else {
            return;
        };
        let (body, rig, _) = self.things.player(id);
        (*body, rig.is_departed) = (Body::at_rest(self.space.spot_beside(mate.pos), body.heading), false);
        let me = Figure::droid(id, body, rig);
        if rig.stands() {
            self.space.crowd.put(me);
        }
        self.tell(me, Happening::Returned);
    }

    /// Takes a player who no longer stands out of the crowd, and out of what they had begun.
    pub(super) fn withdraw(&mut self, id: Id) {
        self.space.crowd.remove(id);
        let pilot: &mut Pilot = self.things.get_mut(id);
        (pilot.vote, pilot.chore, pilot.coherence.phantom) = (None, None, None);
    }

    pub(super) fn reboot_nearest(&mut self, me: Figure) -> Result<(), Refusal> {
        let fallen = self.reach(me).usables().into_iter().find_map(|usable| match usable {
            Usable::Fallen(id) => Some(id),
            _ => None,
        });
        self.reboot(me, fallen.ok_or(Refusal::NobodyFallen)?)
    }

    pub(super) fn reboot(&mut self, me: Figure, id: Id) -> Result<(), Refusal> {
        if !self.reach(me).usables().contains(&Usable::Fallen(id)) {
            return Err(Refusal::NobodyFallen);
        }
        let cargo = &mut self.things.get_mut::<Pilot>(me.id).cargo;
        cargo.remove(cargo.iter().position(|&item| item == Item::Injector).ok_or(Refusal::NoInjector)?);

        let (rules, tuning) = (self.rules, &self.rules.tuning.company);
        let (body, rig, pilot) = self.things.player(id);
        rig.chassis = tuning.reboot_chassis_pct.of(rules.build(rig.kind).chassis.integrity).max(1) as u16;
        rig.charge =
            rig.charge.max(u32::from(tuning.reboot_kj.min(rig.output.capacity_kj)) * TICKS_PER_SECOND);
        (rig.stun_ticks, pilot.lock) = (0, None);
        rig.refresh(rules);
        // A door may have shut on the core, or a barricade been built over it.
        if !self.space.terrain.has_room(body.pos, rig.output.radius) {
            *body = Body::at_rest(self.space.spot_beside(me.pos), body.heading);
        }
        let revived = self.refigure(id);
        self.tell(revived, Happening::Rebooted { by: me.id });
        Ok(())
    }
}

//! Service droids' work restores the machines that they attend.

use legion::system;
use legion::world::SubWorld;

use crate::rules::Rules;
use crate::sim::parts::Fixture;
use crate::sim::queues::Queues;
use crate::sim::space::Space;
use crate::sim::things::Directory;

#[system]
#[write_component(Fixture)]
pub fn mend_machines(
    world: &mut SubWorld,
    #[resource] rules: &Rules,
    #[resource] directory: &Directory,
    #[resource] space: &mut Space,
    #[resource] queues: &mut Queues,
) {
    let damaged = &mut space.furniture.damaged;
    for (_, id) in queues.mends.drain() {
        if let Some(machine) = directory.get_mut::<Fixture>(id, world).filter(|_| damaged.contains(&id)) {
            machine.integrity += 1;
            if machine.integrity == rules[machine.kind].integrity {
                damaged.remove(&id);
            }
        }
    }
}

//! x
mod deck;
mod math;
#[cfg(test)]
mod properties;
mod rules;
mod sim;
mod bot;
mod replay;
/// x
pub fn run_program() -> std::process::ExitCode {
    for generator in deck::Generator::ALL { for seed in 0..20 {
        let setup = sim::Setup { generator, ..sim::Setup::new(seed.to_string()) };
        let mut r = replay::Recorder::new(&setup, "").unwrap();
        let mut b = bot::Style::Fighter.bot(seed);
        while r.sim().outcome() == sim::Outcome::Playing && r.sim().tick() < 30000 { let i = b.act(&r.sim().view(0)); r.step(&[i]); }
        let t = std::time::Instant::now();
        let v = r.replay().verify(Default::default()).unwrap();
        println!("{seed} {:?} {:?} {} k{} dmg{} al{} {}B {:.2}us/tick", v.status, v.outcome, v.ticks, v.stats.kills, v.stats.damage_taken, v.stats.alarms, r.replay().to_bytes().len(), t.elapsed().as_secs_f64()*1e6/v.ticks as f64);
    }}
    0.into()
}

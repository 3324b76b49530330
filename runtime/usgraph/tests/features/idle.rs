//! The features cost no allocation while nothing is traced and no file has changed.

usgraph::usgraph! { graph still use "tests/features/still.usl" root -> wait(pause) }
impl still::Tasks for () {}

#[test]
#[cfg(unix)]
fn ticks_allocate_nothing_while_they_watch() {
    let (mut brains, mut blackboards) = ([const { still::Brain::new(0) }; 40], [still::Blackboard::default(); 40]);
    let allocations = allocation_counter::measure(|| {
        for _ in 0..3 {
            still::tick_all(&mut brains, &mut blackboards, &mut (), 0.1);
            brains[0].tick(&mut blackboards[0], &mut (), 0.1);
            std::thread::sleep(std::time::Duration::from_millis(45));
        }
    });
    assert_eq!(allocations.count_total, 0);
}

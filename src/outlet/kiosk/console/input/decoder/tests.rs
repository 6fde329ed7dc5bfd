//! Plays made-up events to a decoder.

use super::*;

const SYN: (u16, u16, i32) = (0, 0, 0);

fn play(pointing: Pointing, events: &[(u16, u16, i32)]) -> Vec<Report> {
    let (mut decoder, mut reports) = (Decoder::new(Some(pointing), [[0, 1], [10, 11]]), Vec::new());
    decoder.start_from(0, [Finger { at: [0, 10], ..Finger::default() }; SLOTS]);
    for &(kind, code, value) in events {
        decoder.feed(InputEvent::new(kind, code, value), &mut |report| reports.push(report));
    }
    reports
}

#[test]
fn each_slot_is_a_finger_and_keeps_the_values_that_do_not_change() {
    let (slot, id, x, touch) = (|n| (3, 0x2f, n), |n| (3, 0x39, n), |n| (3, 0x35, n), (1, 0x14a, 1));
    let events = [id(7), touch, SYN, slot(1), id(8), x(1), (3, 0, 1), SYN, x(0), slot(0), id(9), SYN];
    let (left, right) = ([0.25, 0.25], [0.75, 0.25]);
    assert_eq!(
        play(Pointing::MultiTouch, &[&events[..], &[slot(99), id(5), slot(1), id(-1), SYN]].concat()),
        [
            Report::Down(0, left),
            Report::Down(1, right),
            Report::Up(0),
            Report::Down(0, left),
            Report::Moved(1, left),
            Report::Up(1)
        ]
    );
}

#[test]
fn a_press_takes_the_place_that_comes_after_it_in_its_packet() {
    let events = [(1, 0x110, 1), (3, 1, 11), SYN];
    assert_eq!(play(Pointing::Touch, &events), [Report::Down(0, [0.25, 0.75])]);
    assert_eq!(play(Pointing::Tablet, &events), [Report::MouseTo([0.25, 0.75]), Report::Button(Pointer::Mouse, true)]);
}

#[test]
fn a_touchpad_moves_the_cursor_only_while_the_finger_stays_down() {
    let events = [(1, 0x14a, 1), (3, 0, 1), SYN, (3, 1, 11), SYN, (1, 0x14a, 0), (3, 0, 0), SYN];
    assert_eq!(play(Pointing::Touchpad, &events), [Report::MouseBy([0.0, 500.0])]);
}

#[test]
fn dropped_events_end_a_touch_without_a_release() {
    let reports = play(Pointing::Touch, &[(1, 0x14a, 1), SYN, (0, 3, 0), (1, 0x14a, 0), SYN]);
    assert_eq!(reports, [Report::Down(0, [0.25, 0.25]), Report::Lost]);
}

#[test]
fn after_dropped_events_only_the_rest_of_that_packet_is_skipped() {
    let mut decoder = Decoder::new(None, [[0, 1]; 2]);
    let outdated = [(0, 3, 0), (1, 2, 1), SYN].map(|(kind, code, value)| {
        decoder.feed(InputEvent::new(kind, code, value), &mut |report| assert_eq!(report, Report::Lost));
        decoder.is_outdated()
    });
    assert_eq!(outdated, [false, false, true]);
}

const LEFT: [f32; 2] = [0.25, 0.25];
const RIGHT: [f32; 2] = [0.75, 0.25];

fn id(number: i32) -> (u16, u16, i32) {
    (3, Axis::ABS_MT_TRACKING_ID.0, number)
}

#[test]
fn a_palm_presses_nothing_and_a_finger_that_turns_out_to_be_one_is_cancelled() {
    let [finger, palm] = [0, 2].map(|tool| (3, Axis::ABS_MT_TOOL_TYPE.0, tool));
    // The kernel does not repeat the tool for a second palm in the slot.
    assert_eq!(play(Pointing::MultiTouch, &[id(1), palm, SYN, id(-1), SYN, id(2), SYN, id(-1), SYN]), []);
    let events = [id(1), SYN, palm, SYN, finger, SYN, id(-1), SYN, id(2), SYN, palm, id(-1), SYN];
    assert_eq!(play(Pointing::MultiTouch, &events), [[Report::Down(0, LEFT), Report::Cancelled(0)]; 2].concat());
}

#[test]
fn a_finger_is_down_only_while_it_has_no_distance() {
    let [near, on] = [1, 0].map(|distance| (3, Axis::ABS_MT_DISTANCE.0, distance));
    let events = [id(1), near, SYN, (3, 0x35, 1), SYN, on, SYN, near, SYN, id(-1), SYN, id(2), SYN, id(-1), SYN];
    assert_eq!(play(Pointing::MultiTouch, &events), [Report::Down(0, RIGHT), Report::Up(0)]);
}

/// A contact of a panel with no slots.
fn contact(x: i32, more: &[(u16, u16, i32)]) -> Vec<(u16, u16, i32)> {
    [&[(3, 0x35, x), (3, 0x36, 10)], more, &[(0, 2, 0)]].concat()
}

type Contact = Vec<(u16, u16, i32)>;

fn packets(contacts: &[&[Contact]]) -> Vec<Report> {
    let events = contacts.iter().flat_map(|packet| packet.concat().into_iter().chain([SYN]));
    play(Pointing::Slotless, &Vec::from_iter(events))
}

#[test]
fn with_no_slots_each_contact_is_the_nearest_one_of_the_last_packet() {
    let at = |x| contact(x, &[]);
    assert_eq!(
        packets(&[&[at(0)], &[at(9), at(0)], &[at(1), at(9)], &[at(9)], &[vec![(0, 2, 0)]]]),
        [Report::Down(0, LEFT), Report::Down(1, [4.75, 0.25]), Report::Moved(0, RIGHT), Report::Up(0), Report::Up(1)]
    );
}

#[test]
fn with_no_slots_the_panel_s_own_numbers_come_before_nearness() {
    let at = |x, number| contact(x, &[id(number)]);
    assert_eq!(
        packets(&[&[at(0, 5), at(1, 6)], &[at(0, 6), at(1, 5)], &[at(0, 6), at(1, 7)]])[2..],
        [Report::Moved(0, RIGHT), Report::Moved(1, LEFT), Report::Up(0), Report::Down(0, RIGHT)]
    );
}

#[test]
fn with_no_slots_a_finger_lifts_in_any_of_the_ways_that_drivers_have() {
    let (size, touch) = (|size| (3, Axis::ABS_MT_TOUCH_MAJOR.0, size), |down| (1, KeyCode::BTN_TOUCH.0, down));
    for (down, up) in [
        (contact(0, &[touch(1)]), vec![touch(0)]),
        (contact(0, &[touch(1)]), contact(0, &[touch(0)])),
        (contact(0, &[size(4)]), contact(0, &[size(0)])),
        (contact(0, &[id(3)]), contact(0, &[id(-1)])),
        // This one measures nothing.
        (contact(0, &[size(0)]), vec![(0, 2, 0)]),
    ] {
        let packets = packets(&[std::slice::from_ref(&down), &[up], std::slice::from_ref(&down)]);
        assert_eq!(packets, [Report::Down(0, LEFT), Report::Up(0), Report::Down(0, LEFT)]);
    }
}

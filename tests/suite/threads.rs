//! The number of threads changes no byte.

use rimlight::{PixelFormat, Rotation, Target};

use crate::common::scene;

/// Groups, clips and shapes of every kind lie across the bands that threads share out.
const SCENE: &str = r#"design = { size = [110, 70] }
background = "linear-gradient(30deg, navy, teal)"
children = [
    { kind = "box", id = "card", position = [8, 5], size = [96, 60], radius = 14, clip = true, opacity = 0.7, background = "gold", children = [
        { kind = "label", text = "Bands", font-size = 36, rotation = 20, outline = { width = 3 }, color = "red", shadow = { blur = 4 } },
    ] },
    { kind = "label", text = "Small", font-size = 9, position = [60, 50], color = "white", outline = { width = 1 } },
]"#;

fn frames(threads: usize, format: PixelFormat, rotation: Rotation) -> Vec<Vec<u8>> {
    const STRIDE: usize = 1103 * 4 + 8;
    let draw = || {
        let (mut app, mut pixels) = (scene(SCENE, 8, 8), vec![0; STRIDE * 701 - 8]);
        let card = crate::common::node(&app, "card");
        Vec::from_iter((0..3).map(|frame| {
            app[card].set_position(8.0 + frame as f32 * 3.3, 5.0);
            let target = Target::new(&mut pixels, 1103, 701, format).with_stride(STRIDE).with_rotation(rotation);
            let damage = app.draw(target.with_age(frame.min(1))).unwrap().damage();
            assert!(damage.iter().map(|rect| rect.area()).sum::<u64>() > 1 << 19, "it must be enough to share out");
            pixels.clone()
        }))
    };
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(draw)
}

#[test]
fn full_and_partial_repaints_are_the_same_on_any_number_of_threads() {
    let frames = |threads| frames(threads, PixelFormat::Bgrx8888, Rotation::None);
    let alone = frames(1);
    assert!(alone[0] != alone[1] && [2, 5].into_iter().all(|threads| frames(threads) == alone));
}

#[test]
fn strips_are_the_same_on_any_number_of_threads() {
    let [alone, shared] = [1, 3].map(|threads| frames(threads, PixelFormat::Mono1, Rotation::Half));
    assert!(alone[0] != alone[1] && shared == alone);
}

/* Outlined damage numbers over a game that draws its own frames. It writes two seconds of them to standard output, as PPM:
 *
 *     ./hud | ffplay -f image2pipe -framerate 30 -
 */
#include <stdio.h>
#include <stdlib.h>

#include <rimlight.h>

enum { WIDTH = 640, HEIGHT = 360, RATE = 30, FRAMES = 2 * RATE, FRAMES_A_HIT = 6, LIFE = 42 };

static const char SCENE[] =
    "design = { size = [640, 360] }\n"
    "color = 'white'\n"
    "font-weight = 900\n"
    "[styles.hit]\n"
    "font-size = 30\n"
    "outline = { width = 3, color = '#2a1020' }\n"
    "shadow = { offset = [0, 3], blur = 6, opacity = 0.4 }\n"
    "[styles.critical]\n"
    "font-size = 52\n"
    "color = '#ffe050'\n"
    "outline = [{ width = 3, color = '#d01c2c' }, { width = 2.5, color = '#2a1020' }]\n"
    "[[children]]\n"
    "kind = 'label'\n"
    "id = 'total'\n"
    "position = [16, 14]\n"
    "font-size = 22\n"
    "outline = { width = 2.5, color = '#2a1020' }\n";

static void check(RimlightStatus status) {
    if (status != RIMLIGHT_OK) {
        fprintf(stderr, "%s\n", rimlight_error());
        exit(1);
    }
}

/* The game's own picture: a dusk sky, and three ranges of hills that drift by. */
static void draw_world(uint32_t *pixels, int frame) {
    static const uint32_t hills[] = {0xff7a4a78, 0xff523560, 0xff2c2244};
    for (int y = 0; y < HEIGHT; y++) {
        int red = 70 + 290 * y / HEIGHT;
        uint32_t sky = 0xff000000u | (red > 255 ? 255 : red) << 16 | (80 + 130 * y / HEIGHT) << 8 | (160 - y / 6);
        for (int x = 0; x < WIDTH; x++) {
            pixels[y * WIDTH + x] = sky;
            for (int range = 0; range < 3; range++) {
                int span = 300 - 60 * range, along = (x + frame * (range + 1) + 110 * range) % span;
                if (y > 190 + 45 * range + abs(2 * along - span) / 6) {
                    pixels[y * WIDTH + x] = hills[range];
                }
            }
        }
    }
}

/* Adds a number that rises and fades, and returns its damage. */
static int hit(RimlightUi *ui, int number) {
    bool is_critical = number % 5 == 3;
    int damage = (12 + number * 37 % 80) * (is_critical ? 9 : 1), drift = number * 3 % 7 - 3;
    char step[512];
    snprintf(step, sizeof step,
             "[{\"add\": \"root\", \"node\": {\"kind\": \"label\", \"id\": \"hit%d\", \"text\": \"%d\", \"style\": [%s],"
             " \"position\": [%d, 290], \"anchor\": [0.5, 0.5]}},"
             " {\"animate\": \"hit%d\", \"to\": {\"position\": [%d, 80]}, \"duration\": 1.4, \"easing\": \"ease-out\"},"
             " {\"animate\": \"hit%d\", \"to\": {\"opacity\": 0}, \"delay\": 1, \"duration\": 0.4}]",
             number, damage, is_critical ? "\"hit\", \"critical\"" : "\"hit\"", 320 + 25 * drift, number,
             320 + 70 * drift, number);
    check(rimlight_step(ui, step));
    return damage;
}

static void write_frame(const uint32_t *pixels) {
    printf("P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        putchar(pixels[at] >> 16 & 255);
        putchar(pixels[at] >> 8 & 255);
        putchar(pixels[at] & 255);
    }
}

int main(void) {
    static uint32_t pixels[WIDTH * HEIGHT];
    RimlightTarget target = {
        .pixels = (uint8_t *)pixels,
        .length = sizeof pixels,
        .format = "xrgb8888",
        .width = WIDTH,
        .height = HEIGHT,
        .flags = RIMLIGHT_OVER,
    };
    RimlightUi *ui;
    check(rimlight_new(&ui));
    check(rimlight_load_toml(ui, SCENE));

    char text[64];
    for (int frame = 0, total = 0; frame < FRAMES; frame++) {
        if (frame % FRAMES_A_HIT == 0) {
            total += hit(ui, frame / FRAMES_A_HIT);
            snprintf(text, sizeof text, "Damage %d", total);
            check(rimlight_set_text(ui, "total", "text", text));
            if (frame >= LIFE) {
                snprintf(text, sizeof text, "{\"remove\": \"hit%d\"}", (frame - LIFE) / FRAMES_A_HIT);
                check(rimlight_step(ui, text));
            }
        }
        check(rimlight_advance(ui, 1.0 / RATE));
        draw_world(pixels, frame);
        check(rimlight_draw(ui, &target, NULL, NULL));
        write_frame(pixels);
    }
    rimlight_free(ui);
    return 0;
}

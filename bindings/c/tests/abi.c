/* Tries each function as a C program would, with good arguments and with bad. It is valid C++ too. */
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <rimlight.h>

#define HOLDS(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))
#define OK(call) HOLDS((call) == RIMLIGHT_OK)
#define FAILS(status, call, words) HOLDS((call) == (status) && strstr(rimlight_error(), words))
#define REFUSED(call, words) FAILS(RIMLIGHT_INVALID, call, words)

enum { WIDTH = 200, HEIGHT = 120 };

static const char FORM[] = "design = { size = [200, 120] }\n"
                           "children = [\n"
                           "  { kind = 'button', id = 'buy', text = 'Buy', position = [10, 10], size = [80, 30] },\n"
                           "  { kind = 'text-field', id = 'name', position = [10, 50], size = [120, 30] },\n"
                           "  { kind = 'label', id = 'total', text = '0', position = [150, 90] },\n"
                           "]\n";

static void fail(int line, const char *what) {
    fprintf(stderr, "abi.c:%d: %s\nthe last error: %s\n", line, what, rimlight_error());
    exit(1);
}

static bool has(RimlightUi *ui, const char *id, const char *key, const char *expected) {
    const char *value;
    OK(rimlight_get(ui, id, key, &value));
    return strcmp(value, expected) == 0;
}

static const char *next_event(RimlightUi *ui) {
    const char *event;
    OK(rimlight_poll_event(ui, &event));
    return event ? event : "none";
}

static RimlightState state_of(RimlightUi *ui) {
    RimlightState state;
    OK(rimlight_update(ui, &state));
    return state;
}

/* The buffer is on the heap and no larger than it must be, so that a sanitizer sees any write past it. */
static RimlightTarget new_target(const char *format, size_t length) {
    RimlightTarget target;
    memset(&target, 0, sizeof target);
    target.pixels = (uint8_t *)calloc(length, 1);
    target.length = length;
    target.format = format;
    target.width = WIDTH;
    target.height = HEIGHT;
    return target;
}

static void keys_are_set_and_read_by_id(RimlightUi *ui) {
    const char *all;
    OK(rimlight_step(ui, "{\"set\": \"total\", \"text\": \"4.20\"}"));
    HOLDS(has(ui, "total", "text", "\"4.20\""));
    OK(rimlight_set_text(ui, "total", "text", "\", \"visible\": false, \"a\": \"\\"));
    HOLDS(has(ui, "total", "text", "\"\\\", \\\"visible\\\": false, \\\"a\\\": \\\"\\\\\""));
    OK(rimlight_set_number(ui, "total", "font-size", 20.5));
    OK(rimlight_get(ui, "total", NULL, &all));
    HOLDS(strstr(all, "\"font-size\":20.5") && strstr(all, "\"visible\":true"));
    OK(rimlight_step(ui, "{\"data\": {\"count\": 3}}"));
    HOLDS(has(ui, "root", "data", "{\"count\":3}"));
    OK(rimlight_set_data_number(ui, "count", 4));
    OK(rimlight_set_data_text(ui, "user.name", "\""));
    HOLDS(has(ui, "root", "data", "{\"count\":4,\"user\":{\"name\":\"\\\"\"}}"));
    OK(rimlight_set_bool(ui, "buy", "enabled", false));
    HOLDS(has(ui, "buy", "enabled", "false"));
}

static void input_tells_whether_it_was_used_and_fires_events(RimlightUi *ui) {
    bool used = true;
    OK(rimlight_pointer(ui, RIMLIGHT_PRESS, 0, 190, 5, &used));
    HOLDS(!used);
    OK(rimlight_pointer(ui, RIMLIGHT_CANCEL, 0, 0, 0, NULL));
    OK(rimlight_pointer(ui, RIMLIGHT_PRESS, RIMLIGHT_MOUSE, 20, 20, &used));
    HOLDS(used && strcmp(next_event(ui), "none") == 0);
    OK(rimlight_pointer(ui, RIMLIGHT_RELEASE, RIMLIGHT_MOUSE, 20, 20, NULL));
    HOLDS(strcmp(next_event(ui), "{\"event\":\"clicked\",\"id\":\"buy\"}") == 0);
    HOLDS(state_of(ui).caret.height == 0 && strcmp(state_of(ui).input_mode, "none") == 0);

    OK(rimlight_pointer(ui, RIMLIGHT_MOVE, RIMLIGHT_MOUSE, 20, 60, NULL));
    HOLDS(strcmp(state_of(ui).cursor, "text") == 0);
    OK(rimlight_key(ui, RIMLIGHT_PRESS, "Tab", 0, NULL, NULL));
    OK(rimlight_key(ui, RIMLIGHT_PRESS, "a", RIMLIGHT_SHIFT, "\xc3\x84", NULL));
    OK(rimlight_key(ui, RIMLIGHT_REPEAT, "b", 0, NULL, NULL));
    OK(rimlight_key(ui, RIMLIGHT_PRESS, "x", 0, "", NULL));
    OK(rimlight_type(ui, "cd", &used));
    HOLDS(used && has(ui, "name", "text", "\"\xc3\x84" "bcd\""));
    HOLDS(state_of(ui).caret.height > 0 && strcmp(state_of(ui).input_mode, "text") == 0);

    const char *copied;
    OK(rimlight_key(ui, RIMLIGHT_PRESS, "a", RIMLIGHT_CONTROL, NULL, NULL));
    OK(rimlight_key(ui, RIMLIGHT_PRESS, "c", RIMLIGHT_CONTROL, NULL, NULL));
    OK(rimlight_clipboard(ui, &copied));
    HOLDS(strcmp(copied, "\xc3\x84" "bcd") == 0);
}

static void the_wheel_scrolls(RimlightUi *ui) {
    OK(rimlight_load_json(ui, "{\"children\": [{\"kind\": \"scroll-view\", \"id\": \"view\", \"size\": [100, 100],"
                              " \"children\": [{\"kind\": \"box\", \"size\": [100, 900]}]}]}"));
    OK(rimlight_wheel(ui, 50, 50, 0, 30, NULL));
    OK(rimlight_advance(ui, 2));
    HOLDS(has(ui, "view", "scroll", "[0,30]"));
}

static void the_clock_moves_only_when_told(RimlightUi *ui) {
    OK(rimlight_load_toml(ui, "idle-timeout = 5\nchildren = [{ kind = 'label', id = 'day', bind.text = 'now | date' }]"));
    OK(rimlight_set_now(ui, 1700000000, 3 * 3600));
    OK(rimlight_step(ui, "{\"key\": \"a\"}"));
    HOLDS(state_of(ui).deadline == 5 && has(ui, "day", "text", "\"Nov 15, 2023\""));
    OK(rimlight_advance(ui, 5));
    HOLDS(strstr(next_event(ui), "idle") && !state_of(ui).has_quit);
    OK(rimlight_step(ui, "{\"quit\": true}"));
    HOLDS(state_of(ui).has_quit);
}

static void a_frame_repaints_its_damage_and_equals_a_fresh_one(RimlightUi *ui) {
    RimlightTarget kept = new_target("rgb565", 2 * WIDTH * HEIGHT), fresh = new_target("rgb565", kept.length);
    const RimlightRect *damage;
    size_t count;
    HOLDS(state_of(ui).width == WIDTH && state_of(ui).height == HEIGHT && state_of(ui).needs_frame);
    OK(rimlight_draw(ui, &kept, &damage, &count));
    HOLDS(count == 1 && damage[0].width == WIDTH && damage[0].height == HEIGHT);
    HOLDS(!state_of(ui).needs_frame && state_of(ui).deadline == -1);

    kept.age = 1;
    OK(rimlight_step(ui, "{\"set\": \"total\", \"text\": \"7\", \"tag\": 1}"));
    OK(rimlight_draw(ui, &kept, &damage, &count));
    HOLDS(!state_of(ui).needs_frame && strcmp(next_event(ui), "{\"event\":\"done\",\"tag\":1}") == 0);
    HOLDS(count > 0 && damage[0].x >= 150 && damage[0].y >= 90 && damage[0].width < 20);
    OK(rimlight_draw(ui, &fresh, NULL, NULL));
    HOLDS(memcmp(kept.pixels, fresh.pixels, kept.length) == 0);

    fresh.rotation = 90;
    OK(rimlight_draw(ui, &fresh, NULL, NULL));
    HOLDS(state_of(ui).width == HEIGHT && state_of(ui).height == WIDTH);
    free(kept.pixels);
    free(fresh.pixels);
}

static void padding_between_rows_is_left_alone(RimlightUi *ui) {
    enum { STRIDE = WIDTH + 8 };
    RimlightTarget target = new_target("gray8", STRIDE * HEIGHT - 8);
    target.stride = STRIDE;
    OK(rimlight_draw(ui, &target, NULL, NULL));
    HOLDS(target.pixels[WIDTH - 1] > 200 && target.pixels[WIDTH] == 0 && target.pixels[STRIDE] > 200);
    free(target.pixels);
}

static void files_come_from_memory_once_one_has(RimlightUi *ui) {
    static const char scene[] = "children = [{ kind = 'image', id = 'logo' }]";
    static const char logo[] = "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/>";
    const char *show = "{\"set\": \"logo\", \"source\": \"../logo.svg\"}";
    OK(rimlight_add_file(ui, "ui/start.toml", (const uint8_t *)scene, strlen(scene)));
    OK(rimlight_load(ui, "ui/start.toml"));
    FAILS(RIMLIGHT_IO, rimlight_step(ui, show), "logo.svg");
    OK(rimlight_add_file(ui, "logo.svg", (const uint8_t *)logo, strlen(logo)));
    OK(rimlight_step(ui, show));
    OK(rimlight_add_file(ui, "empty", NULL, 0));
}

static void a_scene_that_does_not_load_leaves_the_last(RimlightUi *ui) {
    REFUSED(rimlight_load_toml(ui, "\nchildren = [{ kind = 'lable' }]"), "<scene>:2:22: unknown kind");
    HOLDS(strstr(rimlight_error_event(), "\"line\":2,\"column\":22"));
    FAILS(RIMLIGHT_IO, rimlight_load(ui, "missing.toml"), "missing.toml");
    HOLDS(has(ui, "buy", "text", "\"Buy\""));
}

static void warnings_are_events_and_those_that_nobody_polls_are_counted(RimlightUi *ui) {
    OK(rimlight_set_system_fonts(ui, false));
    OK(rimlight_set_text(ui, "total", "font", "No Such Sans"));
    state_of(ui);
    const char *event = next_event(ui);
    HOLDS(strstr(event, "\"event\":\"warning\"") && strstr(event, "No Such Sans"));
    for (int count = 0; count < 1500; count++) {
        OK(rimlight_step(ui, "{\"emit\": \"long\", \"value\": \"'x' * 1000\"}"));
    }
    HOLDS(strstr(next_event(ui), "\"event\":\"dropped\"") && strstr(next_event(ui), "emitted"));
}

static void null_is_refused_by_name(RimlightUi *ui) {
    const char *text = "untouched";
    RimlightState state;
    RimlightTarget target = new_target("gray8", WIDTH * HEIGHT);
    RimlightStatus without_ui[] = {
        rimlight_new(NULL),
        rimlight_add_file(NULL, "a", NULL, 0),
        rimlight_load(NULL, "a"),
        rimlight_load_toml(NULL, ""),
        rimlight_load_json(NULL, "{}"),
        rimlight_load_font(NULL, "a", NULL, 0),
        rimlight_set_system_fonts(NULL, true),
        rimlight_step(NULL, "{}"),
        rimlight_set_text(NULL, "a", "b", "c"),
        rimlight_set_number(NULL, "a", "b", 1),
        rimlight_set_bool(NULL, "a", "b", true),
        rimlight_set_data_text(NULL, "a", "b"),
        rimlight_set_data_number(NULL, "a", 1),
        rimlight_get(NULL, "a", NULL, &text),
        rimlight_poll_event(NULL, &text),
        rimlight_pointer(NULL, RIMLIGHT_MOVE, 0, 0, 0, NULL),
        rimlight_wheel(NULL, 0, 0, 0, 0, NULL),
        rimlight_key(NULL, RIMLIGHT_PRESS, "a", 0, NULL, NULL),
        rimlight_type(NULL, "a", NULL),
        rimlight_clipboard(NULL, &text),
        rimlight_advance(NULL, 1),
        rimlight_set_now(NULL, 0, 0),
        rimlight_update(NULL, &state),
        rimlight_draw(NULL, &target, NULL, NULL),
    };
    for (size_t index = 0; index < sizeof without_ui / sizeof *without_ui; index++) {
        REFUSED(without_ui[index], "`ui` is null");
    }
    rimlight_free(NULL);
    REFUSED(rimlight_add_file(ui, NULL, NULL, 0), "`path` is null");
    REFUSED(rimlight_add_file(ui, "a", NULL, 1), "`bytes` is null");
    REFUSED(rimlight_load(ui, NULL), "`path` is null");
    REFUSED(rimlight_load_toml(ui, NULL), "`scene` is null");
    REFUSED(rimlight_load_json(ui, NULL), "`scene` is null");
    REFUSED(rimlight_step(ui, NULL), "`step` is null");
    REFUSED(rimlight_set_text(ui, "total", NULL, "c"), "`key` is null");
    REFUSED(rimlight_set_text(ui, "total", "text", NULL), "`value` is null");
    REFUSED(rimlight_set_number(ui, NULL, "b", 1), "`id` is null");
    REFUSED(rimlight_get(ui, NULL, NULL, &text), "`id` is null");
    REFUSED(rimlight_get(ui, "total", NULL, NULL), "`value` is null");
    REFUSED(rimlight_poll_event(ui, NULL), "`event` is null");
    REFUSED(rimlight_key(ui, RIMLIGHT_PRESS, NULL, 0, NULL, NULL), "`name` is null");
    REFUSED(rimlight_type(ui, NULL, NULL), "`text` is null");
    REFUSED(rimlight_clipboard(ui, NULL), "`text` is null");
    REFUSED(rimlight_update(ui, NULL), "`state` is null");
    REFUSED(rimlight_draw(ui, NULL, NULL, NULL), "`target` is null");
    HOLDS(strcmp(text, "untouched") == 0);
    free(target.pixels);
}

static void a_bad_argument_is_refused_with_its_cause(RimlightUi *ui) {
    const char *text;
    REFUSED(rimlight_step(ui, "{\"set\": \"total\", \"text\": \"\xff\"}"), "not UTF-8, from byte 26");
    REFUSED(rimlight_step(ui, "{\"set\""), "<step>:1:");
    REFUSED(rimlight_get(ui, "totl", NULL, &text), "did you mean `total`");
    REFUSED(rimlight_get(ui, "total", "txt", &text), "did you mean `text`");
    REFUSED(rimlight_set_number(ui, "total", "font-size", NAN), "finite");
    REFUSED(rimlight_set_number(ui, "total", "font-size", -1), "font-size");
    REFUSED(rimlight_add_file(ui, "a", (const uint8_t *)"", (size_t)-1), "cannot have");
    REFUSED(rimlight_load_font(ui, "bad.ttf", (const uint8_t *)"text", 4), "bad.ttf");
    REFUSED(rimlight_pointer(ui, RIMLIGHT_REPEAT, 0, 0, 0, NULL), "`action`");
    REFUSED(rimlight_pointer(ui, RIMLIGHT_MOVE, -4, 0, 0, NULL), "`pointer`");
    REFUSED(rimlight_pointer(ui, RIMLIGHT_MOVE, 0, NAN, 0, NULL), "finite");
    REFUSED(rimlight_wheel(ui, 0, 0, INFINITY, 0, NULL), "finite");
    REFUSED(rimlight_key(ui, RIMLIGHT_MOVE, "a", 0, NULL, NULL), "`action`");
    REFUSED(rimlight_key(ui, RIMLIGHT_PRESS, "a", 16, NULL, NULL), "`modifiers`");
    REFUSED(rimlight_key(ui, RIMLIGHT_PRESS, "", 0, NULL, NULL), "empty");
    REFUSED(rimlight_set_now(ui, 1e300, 0), "years");
    REFUSED(rimlight_set_data_text(ui, NULL, ""), "`path` is null");
    REFUSED(rimlight_advance(ui, -1), "`seconds`");
    REFUSED(rimlight_advance(ui, NAN), "`seconds`");
    REFUSED(rimlight_advance(ui, 1e300), "`seconds`");
    REFUSED(rimlight_set_now(ui, 0, INT32_MIN), "`offset`");

    const RimlightTarget good = new_target("gray8", WIDTH * HEIGHT);
    RimlightTarget bad;
#define REFUSES(field, value, words) (bad = good, bad.field = value, REFUSED(rimlight_draw(ui, &bad, NULL, NULL), words))
    REFUSES(pixels, NULL, "`pixels` is null");
    REFUSES(length, good.length - 1, "the buffer has 23999");
    REFUSES(format, NULL, "`format` is null");
    REFUSES(format, "grey8", "gray8");
    REFUSES(format, "rgb565", "the buffer has");
    REFUSES(preview, "mono1", "four bytes");
    REFUSES(width, UINT32_MAX, "16384");
    REFUSES(stride, 1, "the stride is 1");
    REFUSES(stride, (size_t)-1, "the buffer has");
    REFUSES(rotation, 45, "not 45");
    REFUSES(flags, 8, "`flags`");
    REFUSES(flags, RIMLIGHT_OVER, "drawn over");
    bad = good;
    bad.age = UINT32_MAX;
    OK(rimlight_draw(ui, &bad, NULL, NULL));
    free(good.pixels);
}

static void *draw_elsewhere(void *ui) {
    HOLDS(strcmp(rimlight_error(), "") == 0);
    RimlightTarget target = new_target("gray8", WIDTH * HEIGHT);
    OK(rimlight_set_text((RimlightUi *)ui, "total", "color", "linear-gradient(red, blue)"));
    OK(rimlight_draw((RimlightUi *)ui, &target, NULL, NULL));
    free(target.pixels);
    return NULL;
}

static void it_moves_between_threads_and_each_has_its_own_error(RimlightUi *ui) {
    pthread_t other;
    REFUSED(rimlight_step(ui, NULL), "null");
    HOLDS(pthread_create(&other, NULL, draw_elsewhere, ui) == 0 && pthread_join(other, NULL) == 0);
    HOLDS(strstr(rimlight_error(), "null") && !state_of(ui).needs_frame);
}

int main(void) {
    void (*const tests[])(RimlightUi *) = {
        keys_are_set_and_read_by_id,
        input_tells_whether_it_was_used_and_fires_events,
        the_wheel_scrolls,
        the_clock_moves_only_when_told,
        a_frame_repaints_its_damage_and_equals_a_fresh_one,
        padding_between_rows_is_left_alone,
        files_come_from_memory_once_one_has,
        a_scene_that_does_not_load_leaves_the_last,
        warnings_are_events_and_those_that_nobody_polls_are_counted,
        null_is_refused_by_name,
        a_bad_argument_is_refused_with_its_cause,
        it_moves_between_threads_and_each_has_its_own_error,
    };
    size_t count = sizeof tests / sizeof *tests;
    for (size_t index = 0; index < count; index++) {
        RimlightUi *ui;
        OK(rimlight_new(&ui));
        OK(rimlight_load_toml(ui, FORM));
        tests[index](ui);
        rimlight_free(ui);
    }
    printf("rimlight %s: %zu passed\n", rimlight_version(), count);
    return 0;
}

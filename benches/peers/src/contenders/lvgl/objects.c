/* The calls into LVGL that need its structures or macros. Colours are 0xRRGGBB. */

#include <malloc.h>

#include "lvgl.h"

static void flushed(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    LV_UNUSED(area);
    LV_UNUSED(pixels);
    lv_display_flush_ready(display);
}

void peer_set_background(lv_obj_t *object, uint32_t color) {
    lv_obj_set_style_bg_color(object, lv_color_hex(color), 0);
    lv_obj_set_style_bg_opa(object, LV_OPA_COVER, 0);
}

/* The screen of a new display that draws straight into `pixels`, which have `depth` bytes each. */
lv_obj_t *peer_screen(uint8_t *pixels, int32_t width, int32_t height, int32_t depth) {
    if (!lv_is_initialized()) lv_init();
    lv_display_t *display = lv_display_create(width, height);
    lv_display_set_color_format(display, depth == 2 ? LV_COLOR_FORMAT_RGB565 : LV_COLOR_FORMAT_XRGB8888);
    lv_display_set_buffers(display, pixels, NULL, width * height * depth, LV_DISPLAY_RENDER_MODE_DIRECT);
    lv_display_set_flush_cb(display, flushed);
    lv_obj_t *screen = lv_display_get_screen_active(display);
    lv_obj_remove_flag(screen, LV_OBJ_FLAG_SCROLLABLE);
    return screen;
}

void peer_refresh(lv_obj_t *screen) {
    lv_refr_now(lv_obj_get_display(screen));
}

lv_obj_t *peer_box(lv_obj_t *parent, int32_t width, int32_t height, int32_t radius) {
    lv_obj_t *box = lv_obj_create(parent);
    lv_obj_remove_flag(box, LV_OBJ_FLAG_SCROLLABLE);
    lv_obj_set_size(box, width, height);
    if (radius > 0) lv_obj_set_style_radius(box, radius, 0);
    return box;
}

void peer_set_border(lv_obj_t *box, int32_t width, uint32_t color) {
    lv_obj_set_style_border_width(box, width, 0);
    lv_obj_set_style_border_color(box, lv_color_hex(color), 0);
}

const lv_font_t *peer_font(const char *path, uint32_t size) {
    return lv_freetype_font_create(path, LV_FREETYPE_FONT_RENDER_MODE_BITMAP, size, LV_FREETYPE_FONT_STYLE_NORMAL);
}

int32_t peer_ascent(const lv_font_t *font) {
    return font->line_height - font->base_line;
}

lv_obj_t *peer_label(lv_obj_t *parent, const lv_font_t *font, uint32_t color) {
    lv_obj_t *label = lv_label_create(parent);
    lv_obj_remove_flag(label, LV_OBJ_FLAG_SCROLLABLE);
    lv_obj_set_style_text_font(label, font, 0);
    lv_obj_set_style_text_color(label, lv_color_hex(color), 0);
    lv_label_set_long_mode(label, LV_LABEL_LONG_MODE_CLIP);
    return label;
}

void peer_fix_width(lv_obj_t *label, int32_t width) {
    lv_obj_set_size(label, width, lv_obj_get_style_text_font(label, 0)->line_height);
}

void peer_align_right(lv_obj_t *object) {
    lv_obj_set_align(object, LV_ALIGN_TOP_RIGHT);
}

typedef struct {
    int32_t offsets[9][2];
} ring_t;

static void draw_ring(lv_event_t *event) {
    lv_obj_t *label = lv_event_get_current_target(event);
    const ring_t *ring = lv_event_get_user_data(event);
    lv_draw_label_dsc_t copy;
    lv_draw_label_dsc_init(&copy);
    copy.font = lv_obj_get_style_text_font(label, 0);
    copy.text = lv_label_get_text(label);
    copy.color = lv_color_black();
    /* With these, LVGL neither measures a copy nor looks for places to wrap it. */
    copy.flag = LV_TEXT_FLAG_EXPAND;
    copy.text_size = (lv_point_t){lv_obj_get_width(label), lv_obj_get_height(label)};
    for (size_t index = 0; index < sizeof ring->offsets / sizeof *ring->offsets; index++) {
        lv_area_t area;
        lv_obj_get_coords(label, &area);
        lv_area_move(&area, ring->offsets[index][0], ring->offsets[index][1]);
        lv_draw_label(lv_event_get_layer(event), &copy, &area);
    }
}

/* Draws black copies behind a label, within the margin that a label keeps for overhanging glyphs. This spares LVGL
 * an object for each copy. */
void peer_add_ring(lv_obj_t *label, const ring_t *ring) {
    lv_obj_add_event_cb(label, draw_ring, LV_EVENT_DRAW_MAIN_BEGIN, (void *)ring);
}

/* With no dot at each value and no round ends, LVGL draws only the segments. */
lv_obj_t *peer_chart(lv_obj_t *parent, uint32_t points, int32_t max, int32_t line_width, uint32_t grid) {
    lv_obj_t *chart = lv_chart_create(parent);
    lv_obj_remove_flag(chart, LV_OBJ_FLAG_SCROLLABLE);
    lv_chart_set_point_count(chart, points);
    lv_chart_set_axis_range(chart, LV_CHART_AXIS_PRIMARY_Y, 0, max);
    lv_chart_set_div_line_count(chart, 6, 7);
    lv_obj_set_style_line_width(chart, 1, LV_PART_MAIN);
    lv_obj_set_style_line_color(chart, lv_color_hex(grid), LV_PART_MAIN);
    lv_obj_set_style_line_width(chart, line_width, LV_PART_ITEMS);
    lv_obj_set_style_size(chart, 0, 0, LV_PART_INDICATOR);
    return chart;
}

lv_chart_series_t *peer_series(lv_obj_t *chart, uint32_t color) {
    return lv_chart_add_series(chart, lv_color_hex(color), LV_CHART_AXIS_PRIMARY_Y);
}

lv_obj_t *peer_table(lv_obj_t *parent, uint32_t rows, uint32_t columns, int32_t width, int32_t row_height,
                     const lv_font_t *font, uint32_t rule) {
    lv_obj_t *table = lv_table_create(parent);
    int32_t spare = row_height - font->line_height;
    lv_obj_set_scrollbar_mode(table, LV_SCROLLBAR_MODE_OFF);
    lv_obj_set_style_text_font(table, font, LV_PART_ITEMS);
    lv_obj_set_style_text_color(table, lv_color_white(), LV_PART_ITEMS);
    lv_obj_set_style_pad_hor(table, 12, LV_PART_ITEMS);
    lv_obj_set_style_pad_top(table, spare / 2, LV_PART_ITEMS);
    lv_obj_set_style_pad_bottom(table, spare - spare / 2, LV_PART_ITEMS);
    lv_obj_set_style_border_side(table, LV_BORDER_SIDE_BOTTOM, LV_PART_ITEMS);
    lv_obj_set_style_border_width(table, 1, LV_PART_ITEMS);
    lv_obj_set_style_border_color(table, lv_color_hex(rule), LV_PART_ITEMS);
    lv_table_set_column_count(table, columns);
    for (uint32_t column = 0; column < columns; column++) lv_table_set_column_width(table, column, width / columns);
    lv_table_set_row_count(table, rows);
    return table;
}

/* In a cell that is cropped, LVGL looks for no places to wrap. */
void peer_set_cell(lv_obj_t *table, uint32_t row, uint32_t column, const char *text) {
    lv_table_set_cell_ctrl(table, row, column, LV_TABLE_CELL_CTRL_TEXT_CROP);
    lv_table_set_cell_value(table, row, column, text);
}

void peer_scroll_to(lv_obj_t *table, int32_t y) {
    lv_obj_scroll_to_y(table, y, LV_ANIM_OFF);
}

lv_obj_t *peer_column(lv_obj_t *parent, int32_t width, const lv_font_t *font) {
    lv_obj_t *column = peer_box(parent, width, LV_SIZE_CONTENT, 0);
    lv_obj_set_flex_flow(column, LV_FLEX_FLOW_COLUMN);
    lv_obj_set_style_text_font(column, font, 0);
    return column;
}

/* A label with no style of its own but its column's width. */
lv_obj_t *peer_column_label(lv_obj_t *column) {
    lv_obj_t *label = lv_label_create(column);
    lv_obj_set_width(label, LV_PCT(100));
    return label;
}

/* The bytes that glibc has handed out, to C and to Rust alike. */
size_t peer_heap(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

// The benchmark's contracts as an expert would decode them, with the same checks as Proviso's but for TeX's
// backslashes. The including file defines `Json`, which adapts its library.
#include <cstring>
#include <initializer_list>
#include <string_view>

#include "analysis.pv.h"
#include "catalog.pv.h"
#include "code_edit.pv.h"
#include "invoice.pv.h"
#include "race.h"
#include "solution.pv.h"
#include "ticket.pv.h"
#include "tool_call.pv.h"

namespace
{

using Value = Json::Value;
using std::string_view;

constexpr size_t unbounded = SIZE_MAX;

// The fields that an object has had.
struct Seen {
    unsigned bits = 0;

    bool first(unsigned field)
    {
        bool is_new = !(bits >> field & 1);
        bits |= 1U << field;
        return is_new;
    }

    bool has_first(unsigned count) const
    {
        return (~bits & ((1U << count) - 1)) == 0;
    }
};

inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

inline bool has_shape(string_view text, string_view shape)
{
    if (text.size() != shape.size())
        return false;
    bool fits = true;
    for (size_t i = 0; i < shape.size(); i++) {
        bool is_hex = is_digit(text[i]) | (unsigned((text[i] | 0x20) - 'a') < 6);
        fits &= shape[i] == '9' ? is_digit(text[i]) : shape[i] == 'f' ? is_hex : text[i] == shape[i];
    }
    return fits;
}

inline bool is_date(string_view text)
{
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (!has_shape(text, "9999-99-99"))
        return false;
    auto pair = [&](size_t at) { return (text[at] - '0') * 10 + text[at + 1] - '0'; };
    int month = pair(5), day = pair(8);
    bool is_leap = (pair(2) ? pair(2) : pair(0)) % 4 == 0;
    return month >= 1 && month <= 12 && day >= 1 && day <= days[month - 1] + (month == 2 && is_leap);
}

inline string_view view(pv_string string)
{
    return {string.text, string.length};
}

inline bool text(Json &json, Value value, size_t least, size_t most, pv_string &out)
{
    if (!json.text(value, out))
        return false;
    if (uint8_t(out.length ? out.text[0] : 0) <= ' ' && view(out).find_first_not_of(" \t\r\n") == string_view::npos)
        return false;
    if (out.length <= most && (least <= 1 || out.length >= 4 * least))
        return true;
    size_t characters = 0;
    for (char byte : view(out))
        characters += (byte & 0xc0) != 0x80;
    return characters >= least && characters <= most;
}

template <class Enum, class... Names> inline bool choice(Json &json, Value value, Enum &out, Names... names)
{
    string_view word;
    int index = 0;
    if (!json.word(value, word) || !((index++, word == names) || ...))
        return false;
    out = Enum(index);
    return true;
}

template <class Number> inline bool number(Json &json, Value value, Number least, Number most, Number &out)
{
    return json.number(value, out) && out >= least && out <= most;
}

inline bool fraction(Json &json, Value value, double &out)
{
    return number(json, value, 0.0, 1.0, out);
}

inline bool integer(Json &json, Value value, int64_t least, int64_t most, int64_t &out)
{
    return number(json, value, least, most, out);
}

template <class List, class Read>
inline bool list(Json &json, Value value, size_t least, size_t most, List &out, Read read)
{
    using Item = std::remove_const_t<std::remove_pointer_t<decltype(out.items)>>;
    Item *items = reinterpret_cast<Item *>(json.take(most * sizeof(Item)));
    size_t count = 0;
    bool fits = json.items(value, [&](Value item) { return count < most && read(item, items[count++]); });
    out = {items, count};
    return fits && count >= least;
}

bool read(Json &json, Value object, ticket &out)
{
    Seen seen;
    return json.fields(object, [&](auto key, Value value) {
        if (key.is("category"))
            return seen.first(0) && choice(json, value, out.category, "bug", "question", "request");
        if (key.is("priority"))
            return seen.first(1) && choice(json, value, out.priority, "low", "medium", "high");
        if (key.is("summary"))
            return seen.first(2) && text(json, value, 1, 200, out.summary);
        return key.is("confidence") && seen.first(3) && fraction(json, value, out.confidence);
    }) && seen.has_first(4);
}

// No two variants share a key, so one pass serves wherever the tag is.
bool read(Json &json, Value object, tool_call &out)
{
    Seen seen;
    out = {};
    auto &as = out.as;
    bool fits = json.fields(object, [&](auto key, Value value) {
        if (key.is("tool"))
            return seen.first(0) && choice(json, value, out.kind, "set_light", "set_timer", "send_message", "search");
        if (key.is("room"))
            return seen.first(1) &&
                   choice(json, value, as.set_light.room, "kitchen", "bedroom", "living_room", "office");
        if (key.is("brightness"))
            return seen.first(2) && integer(json, value, 0, 100, as.set_light.brightness);
        if (key.is("seconds"))
            return seen.first(3) && integer(json, value, 1, 86400, as.set_timer.seconds);
        if (key.is("label"))
            return seen.first(4) && (as.set_timer.has_label = text(json, value, 1, 40, as.set_timer.label));
        if (key.is("to"))
            return seen.first(5) && text(json, value, 1, unbounded, as.send_message.to) &&
                   has_shape(view(as.send_message.to), "ffffffff-ffff-ffff-ffff-ffffffffffff");
        if (key.is("text"))
            return seen.first(6) && text(json, value, 1, 200, as.send_message.text);
        if (key.is("query"))
            return seen.first(7) && text(json, value, 1, 120, as.search.query);
        return key.is("limit") && seen.first(8) && integer(json, value, 1, 50, as.search.limit);
    });
    static const unsigned keys[] = {~0U, 0x7, 0x19, 0x61, 0x181};
    return fits && (seen.bits | (out.kind == TOOL_CALL_KIND_SET_TIMER ? 0x10U : 0U)) == keys[out.kind];
}

bool read(Json &json, Value object, analysis &out)
{
    Seen seen;
    out = {};
    return json.fields(object, [&](auto key, Value value) {
        if (key.is("sentiment"))
            return seen.first(0) && choice(json, value, out.sentiment, "positive", "neutral", "negative", "mixed");
        if (key.is("confidence"))
            return seen.first(1) && fraction(json, value, out.confidence);
        if (key.is("key_points"))
            return seen.first(2) && list(json, value, 1, 10, out.key_points,
                                         [&](Value item, pv_string &point) { return text(json, item, 1, 300, point); });
        if (key.is("action_required"))
            return seen.first(3) && json.boolean(value, out.action_required);
        return key.is("follow_up") && seen.first(4) && (out.has_follow_up = text(json, value, 1, 500, out.follow_up));
    }) && seen.has_first(4);
}

inline bool read(Json &json, Value object, invoice_line &out)
{
    Seen seen;
    return json.fields(object, [&](auto key, Value value) {
        if (key.is("sku"))
            return seen.first(0) && text(json, value, 1, 24, out.sku);
        if (key.is("description"))
            return seen.first(1) && text(json, value, 1, 120, out.description);
        if (key.is("quantity"))
            return seen.first(2) && integer(json, value, 1, 10000, out.quantity);
        if (key.is("unit_price"))
            return seen.first(3) && json.number(value, out.unit_price) && out.unit_price >= 0;
        return key.is("tax_rate") && seen.first(4) && fraction(json, value, out.tax_rate);
    }) && seen.has_first(5);
}

inline bool read(Json &json, Value object, invoice_vendor &out)
{
    Seen seen;
    return json.fields(object, [&](auto key, Value value) {
        if (key.is("name"))
            return seen.first(0) && text(json, value, 1, 200, out.name);
        return key.is("country") && seen.first(1) && text(json, value, 2, 2, out.country);
    }) && seen.has_first(2);
}

bool read(Json &json, Value object, invoice &out)
{
    Seen seen;
    return json.fields(object, [&](auto key, Value value) {
        if (key.is("id"))
            return seen.first(0) && text(json, value, 1, unbounded, out.id) && has_shape(view(out.id), "INV-999999");
        if (key.is("issued"))
            return seen.first(1) && text(json, value, 1, unbounded, out.issued) && is_date(view(out.issued));
        if (key.is("vendor"))
            return seen.first(2) && read(json, value, out.vendor);
        if (key.is("currency"))
            return seen.first(3) && choice(json, value, out.currency, "USD", "EUR", "GBP", "JPY");
        if (key.is("lines"))
            return seen.first(4) && list(json, value, 1, 60, out.lines,
                                         [&](Value item, invoice_line &line) { return read(json, item, line); });
        return key.is("total") && seen.first(5) && json.number(value, out.total) && out.total >= 0;
    }) && seen.has_first(6);
}

inline bool read(Json &json, Value object, code_edit_edit &out)
{
    Seen seen;
    return json.fields(object, [&](auto key, Value value) {
        if (key.is("path"))
            return seen.first(0) && text(json, value, 1, unbounded, out.path);
        if (key.is("start_line"))
            return seen.first(1) && integer(json, value, 1, 1000000, out.start_line);
        if (key.is("end_line"))
            return seen.first(2) && integer(json, value, 1, 1000000, out.end_line);
        return key.is("replacement") && seen.first(3) && text(json, value, 1, 8000, out.replacement);
    }) && seen.has_first(4);
}

bool read(Json &json, Value object, code_edit &out)
{
    Seen seen;
    return json.fields(object, [&](auto key, Value value) {
        if (key.is("edits"))
            return seen.first(0) && list(json, value, 1, 8, out.edits,
                                         [&](Value item, code_edit_edit &edit) { return read(json, item, edit); });
        return key.is("explanation") && seen.first(1) && text(json, value, 1, unbounded, out.explanation);
    }) && seen.has_first(2);
}

inline bool read(Json &json, Value object, catalog_product &out)
{
    Seen seen;
    return json.fields(object, [&](auto key, Value value) {
        if (key.is("product_id"))
            return seen.first(0) && text(json, value, 1, 32, out.product_id);
        if (key.is("category"))
            return seen.first(1) &&
                   choice(json, value, out.category, "electronics", "books", "clothing", "home", "toys", "sports");
        if (key.is("score"))
            return seen.first(2) && fraction(json, value, out.score);
        if (key.is("tags"))
            return seen.first(3) && list(json, value, 0, 6, out.tags,
                                         [&](Value item, pv_string &tag) { return text(json, item, 1, 32, tag); });
        return key.is("reason") && seen.first(4) && text(json, value, 10, 400, out.reason);
    }) && seen.has_first(5);
}

bool read(Json &json, Value object, catalog &out)
{
    Seen seen;
    return json.fields(object, [&](auto key, Value value) {
        return key.is("products") && seen.first(0) &&
               list(json, value, 0, 2000, out.products,
                    [&](Value item, catalog_product &product) { return read(json, item, product); });
    }) && seen.has_first(1);
}

bool read(Json &json, Value object, solution &out)
{
    Seen seen;
    return json.fields(object, [&](auto key, Value value) {
        if (key.is("reasoning"))
            return seen.first(0) && text(json, value, 1, unbounded, out.reasoning);
        return key.is("answer") && seen.first(1) && json.text(value, out.answer);
    }) && seen.has_first(2);
}

// Strips a fence and its prose: the value runs from the first opening brace to the last closing one.
template <class Read> inline bool with_value(const char *text, size_t length, char *memory, Read read)
{
    const char *end = text + length;
    if (text[0] != '{' || end[-1] != '}') {
        text = static_cast<const char *>(memchr(text, '{', length));
        end = text ? static_cast<const char *>(memrchr(text, '}', size_t(end - text))) : nullptr;
        if (!end++)
            return false;
    }
    Json json{memory};
    return json.document(text, size_t(end - text), [&](Value root) { return read(json, root); });
}

template <class Root> bool decode(const char *text, size_t length, char *memory, void *out)
{
    return with_value(text, length, memory,
                      [&](Json &json, Value root) { return read(json, root, *static_cast<Root *>(out)); });
}

bool visit(const char *text, size_t length, char *memory, void *)
{
    return with_value(text, length, memory, [](Json &json, Value root) { return json.visit(root); });
}

} // namespace

decoder *rival_decoder(const char *workload, bool *is_whole_job)
{
    static const struct {
        string_view name;
        decoder *run;
    } decoders[] = {{"ticket", decode<ticket>},    {"tool_call", decode<tool_call>}, {"analysis", decode<analysis>},
                    {"invoice", decode<invoice>},  {"code_edit", decode<code_edit>}, {"catalog", decode<catalog>},
                    {"solution", decode<solution>}};
    for (const auto &known : decoders)
        if ((*is_whole_job = known.name == workload))
            return known.run;
    return visit;
}

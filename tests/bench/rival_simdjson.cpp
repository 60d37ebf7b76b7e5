// simdjson On-Demand, with its parser reused and its strings left where it decodes them.
#include <simdjson.h>

#include "proviso.h"

namespace ondemand = simdjson::ondemand;

static ondemand::parser parser;

struct Json {
    using Value = ondemand::value &;

    struct Key {
        ondemand::raw_json_string raw;

        template <size_t size> bool is(const char (&name)[size]) const
        {
            return memcmp(raw.raw(), name, size - 1) == 0 && raw.raw()[size - 1] == '"';
        }
    };

    char *memory;

    char *take(size_t size)
    {
        return (memory += size) - size;
    }

    template <class Read> bool document(const char *text, size_t length, Read read)
    {
        ondemand::document document;
        ondemand::value root;
        return !parser.iterate(text, length, length + simdjson::SIMDJSON_PADDING).get(document) &&
               !document.get_value().get(root) && read(root) && document.at_end();
    }

    template <class Read> bool fields(Value value, Read read)
    {
        ondemand::object object;
        if (value.get_object().get(object))
            return false;
        for (auto result : object) {
            ondemand::field field;
            if (std::move(result).get(field) || !read(Key{field.key()}, field.value()))
                return false;
        }
        return true;
    }

    template <class Read> bool items(Value value, Read read)
    {
        ondemand::array array;
        if (value.get_array().get(array))
            return false;
        for (auto result : array) {
            ondemand::value item;
            if (result.get(item) || !read(item))
                return false;
        }
        return true;
    }

    bool word(Value value, std::string_view &out)
    {
        return !value.get_string().get(out);
    }

    bool text(Value value, pv_string &out)
    {
        const char *raw = value.raw_json_token().data();
        std::string_view decoded;
        if (!word(value, decoded))
            return false;
        out = {decoded.data(), decoded.size()};
        bool has_no_escape = raw[out.length + 1] == '"' && raw[out.length] != '\\';
        return has_no_escape || !memchr(out.text, 0, out.length);
    }

    template <class Number> bool number(Value value, Number &out)
    {
        return !value.get(out);
    }

    bool boolean(Value value, bool &out)
    {
        return !value.get(out);
    }

    bool visit(Value value)
    {
        ondemand::json_type type;
        std::string_view string;
        ondemand::number any_number;
        bool flag;
        if (value.type().get(type))
            return false;
        switch (type) {
        case ondemand::json_type::object:
            return fields(value, [&](Key, Value member) { return visit(member); });
        case ondemand::json_type::array:
            return items(value, [&](Value item) { return visit(item); });
        case ondemand::json_type::string:
            return word(value, string);
        case ondemand::json_type::number:
            if (value.get_number().get(any_number))
                return number(value, *reinterpret_cast<double *>(memory));
            memcpy(memory, &any_number, sizeof any_number);
            return true;
        case ondemand::json_type::boolean:
            return boolean(value, flag);
        default:
            return !value.is_null().get(flag) && flag;
        }
    }
};

#include "rival.hpp"

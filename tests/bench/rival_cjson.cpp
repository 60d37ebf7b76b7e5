// cJSON: parse, copy what is wanted out of the tree, and free it.
#include <cjson/cJSON.h>
#include <cstring>
#include <string_view>

#include "proviso.h"

struct Json {
    using Value = const cJSON *;

    struct Key {
        const char *text;

        bool is(const char *name) const
        {
            return strcmp(text, name) == 0;
        }
    };

    char *memory;

    char *take(size_t size)
    {
        char *start = memory;
        memory += (size + 7) / 8 * 8;
        return start;
    }

    template <class Read> bool document(const char *text, size_t length, Read read)
    {
        cJSON *root = cJSON_ParseWithLength(text, length);
        bool fits = root && read(root);
        cJSON_Delete(root);
        return fits;
    }

    template <class Read> bool each(Value value, int type, Read read)
    {
        for (Value child = value->child; child; child = child->next)
            if (!read(child))
                return false;
        return value->type == type;
    }

    template <class Read> bool fields(Value value, Read read)
    {
        return value->type == cJSON_Object &&
               each(value, cJSON_Object, [&](Value child) { return read(Key{child->string}, child); });
    }

    template <class Read> bool items(Value value, Read read)
    {
        return each(value, cJSON_Array, read);
    }

    bool word(Value value, std::string_view &out)
    {
        out = value->type == cJSON_String ? value->valuestring : "";
        return value->type == cJSON_String;
    }

    bool text(Value value, pv_string &out)
    {
        std::string_view held;
        if (!word(value, held))
            return false;
        out = {static_cast<char *>(memcpy(take(held.size() + 1), held.data(), held.size() + 1)), held.size()};
        return true;
    }

    template <class Number> bool number(Value value, Number &out)
    {
        out = Number(value->valuedouble);
        return value->type == cJSON_Number && double(out) == value->valuedouble;
    }

    bool boolean(Value value, bool &out)
    {
        out = value->type == cJSON_True;
        return out || value->type == cJSON_False;
    }

    bool visit(Value)
    {
        return true;
    }
};

#include "rival.hpp"

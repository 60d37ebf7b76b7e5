#include "compiler/page/json.h"

#include <math.h>

cJSON *json_append_object(cJSON *list)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    return object;
}

void json_add_count(cJSON *object, const char *key, uint64_t count)
{
    cJSON_AddNumberToObject(object, key, (double)count);
}

void json_add_text(cJSON *object, const char *key, const char *text)
{
    cJSON_AddItemToObject(object, key, text && *text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void json_add_rate(cJSON *object, const char *key, struct rate rate)
{
    const double precision = 1e6;
    struct interval interval = interval_of(rate);
    cJSON *json = cJSON_AddObjectToObject(object, key);
    json_add_count(json, "count", rate.count);
    json_add_count(json, "total", rate.total);
    cJSON_AddNumberToObject(json, "low", floor(interval.low * precision) / precision);
    cJSON_AddNumberToObject(json, "high", ceil(interval.high * precision) / precision);
}

char *json_finish(struct arena *arena, cJSON *root)
{
    char *printed = cJSON_PrintUnformatted(root), *line = arena_format(arena, "%s\n", printed);
    cJSON_free(printed);
    cJSON_Delete(root);
    return line;
}

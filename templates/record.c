{{#comment}}
{{comment}}
{{/comment}}
static const {{c_type}} {{name}}{{#is_array}}[]{{/is_array}} = {
{{#lines}}
    {{text}},
{{/lines}}
};

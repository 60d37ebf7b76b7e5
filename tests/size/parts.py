"""The optional parts whose flash is measured: lines to add to ticket.yaml, and a C expression to add to main.c."""


def field(settings):
    return {"yaml": f"  extra: {settings}"}


def call(expression):
    return {"c": expression}


STREAM = "&(struct pv_stream){.context = &context, .memory = memory, .size = sizeof memory}"
MODEL = "&(struct pv_model){.provider = &pv_openai, .url = reply, .name = reply}"
REQUEST = f"&(struct pv_request){{.model = {MODEL}, .prompt = reply}}"
RESPONSE = "(struct pv_response *)(void *)memory"
ASK = f"&(struct pv_ask){{.model = {MODEL}, .buffer = text, .size = sizeof text}}"

PARTS = {
    "another text field": field("{type: string, max_length: 20}"),
    "`optional`, `nullable` or `default`": field("{type: string, max_length: 20, optional: true}"),
    "`boolean`": field("{type: boolean}"),
    "`integer`": field("{type: integer}"),
    "`multiple_of`": field("{type: number, multiple_of: 0.25}"),
    "`json`": field("{type: json}"),
    "`list`": field("{list: {type: string}}"),
    "`list` with `unique`": field("{list: {type: string}, unique: true}"),
    "`tuple`": field("{tuple: [{type: string}, {type: string}]}"),
    "`map`": field("{map: {type: string}}"),
    "a tagged `union`": field(
        "{tag: kind, union: {a: {fields: {x: {type: string}}}, b: {fields: {y: {type: string}}}}}"
    ),
    "an untagged `union`": field("{union: {a: {type: string}, b: {type: number}}}"),
    "`pattern: '^INV-[0-9]{6}$'`": field("{type: string, pattern: '^INV-[0-9]{6}$'}"),
    "`format: date`": field("{type: string, format: date}"),
    "`format: uri`": field("{type: string, format: uri}"),
    "`on_invalid: drop`": field("{type: string, optional: true, on_invalid: drop}"),
    "a rule": {"yaml": "rules: [{id: sure, expr: \"this.priority != 'high' || this.confidence > 0.5\"}]"},
    "`pv_status_name` and `pv_code_name`": call("*pv_status_name(context.report.status) + *pv_code_name(errors->code)"),
    "`pv_error_message`": call("pv_error_message(errors, text, sizeof text)"),
    "`pv_feedback`, which includes that": call("pv_feedback(&context, text, sizeof text)"),
    "`ticket_write`": call("ticket_write(&ticket, text, sizeof text)"),
    "`ticket_prompt`": call("ticket_prompt[length]"),
    "`ticket_stream`": call(f"ticket_stream({STREAM}, reply, length)"),
    "a provider's requests and responses": call(
        f"pv_request_body({REQUEST}, NULL, NULL) + pv_request_headers({REQUEST}, NULL, NULL) + "
        f"(pv_response_begin({RESPONSE}, {MODEL}, text, sizeof text), pv_response_header({RESPONSE}, reply, length), "
        f"pv_response_feed({RESPONSE}, reply, length)) + pv_response_end({RESPONSE})"
    ),
    "`ticket_ask`, with all that it calls": call(f"ticket_ask({ASK}, &context, reply, length, &ticket)"),
}

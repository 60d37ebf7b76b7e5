enum pv_progress {{name}}_stream(struct pv_stream *stream, const char *text, size_t length)
{
    return pv_stream_more(&{{name}}_contract, {{frame_bytes}}, stream, text, length);
}

enum pv_status {{name}}_stream_finish(struct pv_stream *stream, const char *text, size_t length, {{root_type}} *out)
{
    return pv_stream_finish(&{{name}}_contract, {{frame_bytes}}, stream, text, length, out);
}

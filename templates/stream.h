/* The size of a pv_stream's own memory. */
#define {{macro}}_STREAM_MEMORY PV_STREAM_MEMORY({{frames}}, {{frame_bytes}}, sizeof({{root_type}}))

/* Follows a reply as it arrives: text[0..length) is all of it so far. Hands drafts to stream->on_draft, and says as
 * soon as the reply can no longer give a value. All calls together take linear time. Never allocates. */
enum pv_progress {{name}}_stream(struct pv_stream *stream, const char *text, size_t length);

/* Ends the stream. Gives exactly what {{name}}_parse gives for the whole text, however that was cut. */
PV_MUST_USE enum pv_status {{name}}_stream_finish(
    struct pv_stream *stream, const char *text, size_t length, {{root_type}} *out);

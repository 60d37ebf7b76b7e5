{{>struct.h}}

/* The value as a reply spells it, or NULL if it is none of the above. */
const char *{{stem}}_name({{c_type}} value);

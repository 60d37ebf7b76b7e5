/* Files of shared types. Each is loaded once, before any file that imports it. */
#include <errno.h>
#include <sys/stat.h>

#include "compiler/base/files.h"
#include "compiler/load/loader.h"

enum { MOST_IMPORTS = 1000 };

struct import {
    struct module module;
    const bool *visible; /* NULL until it is loaded */
    bool has_failed;
};

/* A file is known by its device and inode, so that no spelling of its path, and no link, makes it a second one. */
static void **find_import(struct loader *loader, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    uint64_t identity[] = {(uint64_t)status.st_dev, (uint64_t)status.st_ino};
    return map_place(loader->arena, &loader->imports, identity, sizeof identity);
}

static bool holds_only_types(struct loader *loader, const struct module *module)
{
    if (!expect_kind(loader->diags, module->document, NODE_MAP, "an imported file"))
        return false;
    if (!node_get(module->document, "contract"))
        return true;
    diag_help(diag_error(loader->diags, DIAG_BAD_VALUE, module->span, "%s is a contract, and cannot be imported",
                         module->path),
              "move the shared types into a file that holds only `types`, and import that from both");
    return false;
}

static void load_module(struct loader *loader, struct import *import)
{
    struct module *module = &import->module;
    const char *file = file_name_of(module->path);
    module->name = arena_copy(loader->arena, file, strcspn(file, "."));
    module->document = read_document(loader->diags, module->path);
    if ((import->has_failed = !module->document || !holds_only_types(loader, module)))
        return;
    struct settings top = {.diags = loader->diags, .map = module->document};
    load_types(loader, &top, module);
    refuse_other_settings(&top, "an imported file");
    import->visible = loader->visible;
    module->id = loader->contract->modules.count;
    APPEND(loader->arena, loader->contract->modules, module);
}

/* NULL after a mistake. */
static const struct import *load_import(struct loader *loader, const struct node *name)
{
    const char *folder = *name->text == '/' ? "" : folder_of(loader->arena, name->span.source->path);
    const char *path = arena_format(loader->arena, "%s%s", folder, name->text);
    void **place = find_import(loader, path);
    if (!place) {
        diag_help(diag_error(loader->diags, DIAG_UNREADABLE, name->span, "cannot read %s: %s", path, strerror(errno)),
                  "a path is relative to the file that imports it");
        return NULL;
    }
    struct import *import = *place;
    if (!import && ++loader->import_count > MOST_IMPORTS) {
        diag_error(loader->diags, DIAG_TOO_BIG, name->span, "a contract may import at most %d files", MOST_IMPORTS);
    } else if (!import) {
        *place = import = NEW(loader->arena, struct import);
        import->module = (struct module){.path = path, .span = name->span};
        load_module(loader, import);
    } else if (!import->visible && !import->has_failed) {
        diag_note(diag_error(loader->diags, DIAG_CONFLICT, name->span, "%s imports itself through this file", path),
                  import->module.span, "the cycle starts here");
    }
    return import && import->visible ? import : NULL;
}

const bool *load_imports(struct loader *loader, struct settings *top, struct module *module)
{
    const struct node *names = setting(top, "import");
    bool *visible = NEW_ARRAY(loader->arena, bool, MOST_IMPORTS);
    if (!names)
        return visible;
    if (names->kind != NODE_LIST) {
        diag_help(diag_error(loader->diags, DIAG_BAD_VALUE, names->span, "`import` must be a list of files"),
                  "write it as `import: [%s]`", names->kind == NODE_STRING ? names->text : "FILE");
        loader->lacks_import = true;
    }
    EACH (name, names->items) {
        const struct import *import =
            expect_text(loader->diags, *name, "a file's name") ? load_import(loader, *name) : NULL;
        loader->lacks_import |= !import;
        if (!import)
            continue;
        for (size_t id = 0; id < loader->contract->modules.count; id++)
            visible[id] |= import->visible[id] || id == import->module.id;
        if (module)
            APPEND(loader->arena, module->imports, &import->module);
    }
    return visible;
}

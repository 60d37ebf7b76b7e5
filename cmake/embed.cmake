# Writes the templates and the joined runtime as byte arrays. Run with -DROOT=<checkout> -DBUNDLE=<folder> -DOUTPUT=<file>.
cmake_minimum_required(VERSION 3.20)

set(arrays "")
set(entries "")
set(count 0)

macro(embed folder name)
    file(READ "${folder}/${name}" bytes HEX)
    string(REGEX REPLACE "(................................................................)" "\\1\n" bytes "${bytes}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
    math(EXPR count "${count} + 1")
    string(APPEND arrays "static const unsigned char file_${count}[] = {\n${bytes}0};\n")
    string(APPEND entries "    {\"${name}\", file_${count}},\n")
endmacro()

file(GLOB_RECURSE templates RELATIVE "${ROOT}/templates" "${ROOT}/templates/*")
foreach(template IN LISTS templates)
    embed("${ROOT}/templates" "${template}")
endforeach()
embed("${BUNDLE}" proviso.h)
embed("${BUNDLE}" proviso.c)

file(WRITE "${OUTPUT}" "#include \"compiler/emit/template.h\"\n\n${arrays}\n"
     "const struct embedded_file embedded_files[] = {\n${entries}    {0},\n};\n")

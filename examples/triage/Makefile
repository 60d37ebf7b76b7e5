PROVISO := $(shell pkg-config --variable=proviso proviso)
CFLAGS ?= -O2
CPPFLAGS += $(shell pkg-config --cflags proviso)
LDLIBS += $(shell pkg-config --libs proviso)

triage: main.o ticket.pv.o
	$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@

main.o: ticket.pv.h

%.pv.h %.pv.c: %.yaml $(PROVISO)
	$(PROVISO) compile $< -o . --depfile $*.pv.d

.SECONDARY: ticket.pv.c
-include $(wildcard *.pv.d)

/* Arm's MPS2 board with a Cortex-M4, cut down to the memory of a small microcontroller. */
MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 64K
    ram   (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash

    /* The stack comes first, so that an overflow leaves the RAM and faults. */
    .stack (NOLOAD) : { stack_bottom = .; . += 4K; stack_top = .; } > ram
    .data : { data_start = .; *(.data*) data_end = .; } > ram AT > flash
    .bss (NOLOAD) : { *(.bss*) bss_end = .; } > ram
    data_image = LOADADDR(.data);
}

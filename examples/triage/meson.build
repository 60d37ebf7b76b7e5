project('triage', 'c', default_options: ['buildtype=debugoptimized'])

proviso = find_program('proviso', native: true)
ticket = custom_target(
  'ticket',
  input: 'ticket.yaml',
  output: ['ticket.pv.h', 'ticket.pv.c'],
  depfile: 'ticket.pv.d',
  command: [proviso, 'compile', '@INPUT@', '-o', '@OUTDIR@', '--depfile', '@DEPFILE@'],
)
executable('triage', 'main.c', ticket, dependencies: dependency('proviso'))

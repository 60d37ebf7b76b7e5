name: proviso
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig

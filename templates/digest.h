/* Of what the contract means, as `proviso lock` records it. */
#define {{macro}}_DIGEST "{{digest}}"

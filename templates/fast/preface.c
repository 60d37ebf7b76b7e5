/* The fast path. Each pv_ function accepts what needs no repair and declines all else, which the engine then reads
 * from the tables above. Keys are expected in their declared order; a sieve gives the `case` of any that is not. */

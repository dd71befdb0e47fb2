package dev.snowshift.parity.scan;

/**
 * Keys that are proven equal, and are fetched all the same for a {@link MatchedSample}.
 *
 * @param among how many equal keys they were drawn from
 * @param hashedRows how many of the source's rows were hashed to find those
 */
record EqualKeys(int drawn, long among, long hashedRows) {
    static final EqualKeys NONE = new EqualKeys(0, 0, 0);
}

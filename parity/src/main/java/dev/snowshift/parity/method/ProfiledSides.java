package dev.snowshift.parity.method;

/** The sides whose sums take the columns' profiles along. */
public enum ProfiledSides {
    NEITHER,
    /** The target's follow from the source's, except for a least or greatest value that the target has lost. */
    SOURCE,
    BOTH
}

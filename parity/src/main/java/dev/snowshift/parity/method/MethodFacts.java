package dev.snowshift.parity.method;

import dev.snowshift.parity.checks.Method;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What {@link MethodPolicy} may ask about a check. The last three questions can cost a query, so the policy asks them only
 * when the answer matters. Asking again gives the same answer, and costs nothing.
 */
public interface MethodFacts {
    /** Returns the method that the check names, or {@link Method#AUTO}. */
    Method requested();

    boolean keyCanBeHashed();

    /** Returns the names of the columns that the two databases can't hash alike. */
    List<String> unhashedColumns();

    /** Returns the larger side's estimated rows, or 0 or less if there is no estimate. */
    long estimatedRows();

    long maxFetch();

    /** Returns true if either side is a warehouse. */
    boolean hasWarehouse();

    /** Returns whether the source's engine works on whole columns. */
    boolean sourceIsColumnar();

    /** Returns false if a side is a CSV file, whose values are all text. */
    boolean isTyped();

    /** Returns the share of rows that differed in the last recorded run, from 0 to 1. */
    OptionalDouble differedLastTime();

    /** Returns the share that differs among some of the source's first rows, if it can be told. */
    OptionalDouble differingInFirstRows();

    /** Returns the speed of the slower side's link, if both engines can be timed. */
    OptionalDouble linkBytesPerSecond();

    /** Returns true if the source's hashes can be carried into the target's database. */
    boolean canJoinInTarget();
}

package dev.snowshift.parity.causes;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** What the differing rows can't tell about the rest. An answer may be unavailable. */
public interface TableFacts {
    Optional<Census> census(CensusRequest request);

    /** Returns by column how many of the source's rows are not NULL, as far as that is known with no query. */
    Map<Integer, Long> knownSourceValues();

    /** Returns how many of the target's rows are not NULL in a column that has changes. */
    OptionalLong targetValues(int column);
}

package dev.snowshift.parity.scan;

import dev.snowshift.config.Project;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.TableName;
import dev.snowshift.parity.value.Both;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Takes a source's hashes into its target's database without passing the client. Found by {@link ServiceLoader}. */
public interface HashCarrier {
    /** A temporary table of the target's session, with the columns N and H. Closing drops it. */
    interface Carried extends AutoCloseable {
        String table();

        @Override
        void close();
    }

    static Optional<HashCarrier> find(Project project, Both<Session> sessions) {
        return ServiceLoader.load(HashCarrier.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(carrier -> carrier.serves(project, sessions))
                .findFirst();
    }

    boolean serves(Project project, Both<Session> sessions);

    /**
     * Runs {@code select}, which gives two integers a row, in the source's transaction.
     *
     * @param beside the target's table, if it is one
     */
    Carried carry(Project project, Both<Session> sessions, String select, @Nullable TableName beside);
}

package dev.snowshift.parity;

import dev.snowshift.config.support.Background;
import dev.snowshift.parity.value.Both;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Hands items to a consumer in order. Once they are many, it works on another thread, a few batches behind its caller. */
final class Batches<T> {
    private static final long BYTES_A_BATCH = 128 << 10;
    /** With only one, each thread would often wait for the other. With many, the collector would copy them. */
    private static final int MOST_WAITING = 4;

    private final Consumer<T> consumer;
    private final Deque<CompletableFuture<Boolean>> waiting = new ArrayDeque<>();
    private CompletableFuture<Boolean> last = CompletableFuture.completedFuture(true);
    private List<T> filling = new ArrayList<>();
    private long bytes;

    Batches(Consumer<T> consumer) {
        this.consumer = consumer;
    }

    void add(T item, long size) {
        filling.add(item);
        bytes += size;
        if (bytes > BYTES_A_BATCH) {
            List<T> full = filling;
            filling = new ArrayList<>();
            bytes = 0;
            last = last.thenCompose(done -> Background.supply(() -> {
                full.forEach(consumer);
                return true;
            }));
            waiting.add(last);
            if (waiting.size() > MOST_WAITING) {
                Both.result(waiting.remove());
            }
        }
    }

    /** Returns once the consumer has had every item. */
    void finish() {
        Both.result(last);
        filling.forEach(consumer);
        filling.clear();
    }
}

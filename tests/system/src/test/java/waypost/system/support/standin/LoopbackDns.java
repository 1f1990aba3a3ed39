package waypost.system.support.standin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Section;
import org.xbill.DNS.TXTRecord;
import org.xbill.DNS.Type;

/** A resolver on loopback that knows only the TXT records that a test gives it. */
public final class LoopbackDns implements AutoCloseable {
    private final Map<String, List<String>> records = new ConcurrentHashMap<>();
    private final Set<String> broken = ConcurrentHashMap.newKeySet();
    private final AtomicInteger questions = new AtomicInteger();
    private final DatagramSocket socket;

    public LoopbackDns() {
        try {
            socket = new DatagramSocket(0, InetAddress.ofLiteral("127.0.0.1"));
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
        Thread.startVirtualThread(this::serve);
    }

    /** For the setting {@code DNS_RESOLVER}. */
    public String address() {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    /** Replaces the records at a name. */
    public void publish(String name, String... values) {
        records.put(name, List.of(values));
    }

    /** Answers SERVFAIL for a name, as for a domain whose name servers are broken, until records are published there. */
    public void fail(String name) {
        records.remove(name);
        broken.add(name);
    }

    public int questions() {
        return questions.get();
    }

    @Override
    public void close() {
        socket.close();
    }

    private void serve() {
        try {
            while (true) {
                DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
                socket.receive(packet);
                questions.incrementAndGet();
                packet.setData(answer(new Message(Arrays.copyOf(packet.getData(), packet.getLength())))
                        .toWire());
                socket.send(packet);
            }
        } catch (IOException e) {
            if (!socket.isClosed()) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private Message answer(Message query) {
        Message answer = new Message(query.getHeader().getID());
        answer.getHeader().setFlag(Flags.QR);
        answer.addRecord(query.getQuestion(), Section.QUESTION);
        Name name = query.getQuestion().getName();
        List<String> values = records.get(name.toString(true));
        if (values == null) {
            answer.getHeader().setRcode(broken.contains(name.toString(true)) ? Rcode.SERVFAIL : Rcode.NXDOMAIN);
        } else if (query.getQuestion().getType() == Type.TXT) {
            // In two strings, as providers store a long value.
            values.forEach(value -> answer.addRecord(
                    new TXTRecord(name, DClass.IN, 60, List.of(value.substring(0, 3), value.substring(3))),
                    Section.ANSWER));
        }
        return answer;
    }
}

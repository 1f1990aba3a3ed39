package waypost.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import waypost.cli.admin.Admin;
import waypost.cli.brand.BrandCommands;
import waypost.cli.brand.DomainCommands;
import waypost.cli.brand.KeyCommands;
import waypost.cli.brand.MemberCommands;
import waypost.cli.brand.WebhookCommands;
import waypost.cli.brand.WhoAmI;
import waypost.cli.client.Exit;
import waypost.cli.command.Session;
import waypost.cli.command.When;
import waypost.cli.demo.Demo;
import waypost.cli.doctor.Doctor;
import waypost.cli.jobs.CampaignCommands;
import waypost.cli.jobs.JobCommands;
import waypost.cli.links.BulkCommands;
import waypost.cli.links.Explain;
import waypost.cli.links.LinkCommands;
import waypost.cli.serve.Backup;
import waypost.cli.serve.Restore;
import waypost.cli.serve.Serve;
import waypost.cli.smoke.Smoke;
import waypost.cli.sql.Sql;
import waypost.cli.stats.ClickCommands;
import waypost.cli.stats.ShareCommands;
import waypost.cli.stats.Stats;
import waypost.cli.stats.UsageCommand;

/** The entry point. */
@Command(
        name = "waypost",
        description = "Short links for brands.",
        footer = {
            "  waypost demo",
            "  waypost links create https://shop.example/sale",
            "  waypost campaigns import --help",
            "",
            "Commands that call the API read its address from WAYPOST_URL and a key from",
            "WAYPOST_KEY, and take --json."
        })
public final class Main implements Session.Source {
    private static final List<Class<?>> COMMANDS = List.of(
            Serve.class,
            Demo.class,
            LinkCommands.class,
            BulkCommands.class,
            CampaignCommands.class,
            JobCommands.class,
            Stats.class,
            ShareCommands.class,
            ClickCommands.class,
            Explain.class,
            UsageCommand.class,
            DomainCommands.class,
            WebhookCommands.class,
            KeyCommands.class,
            MemberCommands.class,
            BrandCommands.class,
            WhoAmI.class,
            Admin.class,
            Doctor.class,
            Smoke.class,
            Sql.class,
            Backup.class,
            Restore.class,
            RawCall.class,
            Completion.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = 999,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private final Session session;

    private Main(Session session) {
        this.session = session;
    }

    public static void main(String[] arguments) {
        Session session = Session.ofProcess();
        System.setProperty(LogLevel.PROPERTY, LogLevel.of(session.environment(), session.terminal()::note));
        System.exit(run(session, arguments));
    }

    /** Gives the exit code. */
    public static int run(Session session, String... typed) {
        List<String> arguments = inOrder(List.of(typed));
        // Reading every command's annotations takes longer than most commands do.
        List<Class<?>> named = COMMANDS.stream()
                .filter(type -> !arguments.isEmpty()
                        && type.getAnnotation(Command.class).name().equals(arguments.getFirst()))
                .toList();
        Errors errors = new Errors(session.terminal(), arguments.contains("--json"));
        int exit = commandLine(session, named.isEmpty() ? COMMANDS : named)
                .setParameterExceptionHandler((mistake, _) -> errors.ofUsage(mistake))
                .setExecutionExceptionHandler((thrown, _, _) -> errors.ofExecution(thrown))
                .setExecutionStrategy(Main::execute)
                .execute(arguments.toArray(String[]::new));
        return exit == Exit.OK.code() ? errors.ofOutput() : exit;
    }

    public static CommandLine withEveryCommand(Session session) {
        return commandLine(session, COMMANDS);
    }

    /** Lets {@code --json} and {@code help} come before the command that they are for. */
    private static List<String> inOrder(List<String> typed) {
        List<String> arguments = new ArrayList<>(typed);
        if (!arguments.isEmpty() && arguments.getFirst().matches("--json|help")) {
            String option = arguments.removeFirst().equals("help") ? "--help" : "--json";
            arguments.add(arguments.contains("--") ? arguments.indexOf("--") : arguments.size(), option);
        }
        return arguments;
    }

    private static CommandLine commandLine(Session session, List<Class<?>> commands) {
        CommandLine root = new CommandLine(new Main(session));
        commands.forEach(root::addSubcommand);

        return root.setExpandAtFiles(false)
                .registerConverter(When.class, When::parse)
                .registerConverter(ZoneId.class, Main::zone)
                .setOut(new PrintWriter(session.terminal().out(), true, UTF_8))
                .setErr(new PrintWriter(session.terminal().err(), true, UTF_8));
    }

    /** A group that is given no command lists its commands. */
    private static int execute(CommandLine.ParseResult parsed) {
        CommandLine last = parsed.asCommandLineList().getLast();
        boolean group = !last.getSubcommands().isEmpty();
        if (group || parsed.asCommandLineList().stream().anyMatch(CommandLine::isUsageHelpRequested)) {
            Help.style(
                    parsed.commandSpec().commandLine(),
                    Session.of(parsed.commandSpec()).terminal());
        }
        Integer helped = CommandLine.executeHelpRequest(parsed);
        if (helped != null) {
            return helped;
        }
        if (group) {
            last.usage(last.getErr());
            return Exit.INVALID.code();
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new CommandLine.TypeConversionException("use an IANA time zone, such as Asia/Kolkata");
        }
    }

    @Override
    public Session session() {
        return session;
    }
}

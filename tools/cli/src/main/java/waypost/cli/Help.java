package waypost.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;
import waypost.cli.client.Exit;
import waypost.cli.terminal.Screen;
import waypost.cli.terminal.Terminal;

/** Gives every command's help the same layout. */
final class Help {
    /** Picocli takes no fewer. */
    private static final int MIN_COLUMNS = 55;

    private static final int MAX_COLUMNS = 120;

    private Help() {}

    static void style(CommandLine root, Terminal terminal) {
        Map<String, String> exitCodes = new LinkedHashMap<>();
        for (Exit exit : Exit.values()) {
            exitCodes.put(Integer.toString(exit.code()), exit.meaning());
        }
        root.getCommandSpec()
                .version("Waypost "
                        + requireNonNullElse(Help.class.getPackage().getImplementationVersion(), "(unpackaged)"))
                .usageMessage()
                .exitCodeListHeading("%nExit codes:%n")
                .exitCodeList(exitCodes);
        layOut(root);
        root.setUsageHelpWidth(
                Math.clamp(terminal.screen().map(Screen::columns).orElse(MAX_COLUMNS), MIN_COLUMNS, MAX_COLUMNS));
    }

    private static void layOut(CommandLine command) {
        CommandLine.Model.UsageMessageSpec usage = command.getCommandSpec().usageMessage();
        usage.abbreviateSynopsis(true)
                .sortOptions(false)
                .longOptionsMaxWidth(24)
                .descriptionHeading("%n")
                .parameterListHeading("%n")
                .optionListHeading("%nOptions:%n")
                .commandListHeading("%nCommands:%n");
        if (usage.footer().length > 0 && usage.footerHeading().isEmpty()) {
            usage.footerHeading("%nExamples:%n");
        }
        command.getSubcommands().values().forEach(Help::layOut);
    }
}

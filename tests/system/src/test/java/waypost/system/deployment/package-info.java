/** Tests that read the templates, or run the zips and the archive that the build makes. */
package waypost.system.deployment;

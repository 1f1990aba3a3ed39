/** The helpers of the system tests. There are no tests here. */
package waypost.system.support;
